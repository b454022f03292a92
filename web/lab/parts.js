// Small pieces that the laboratory's parts share.
import { h } from "../dom.js";

/** @import { ActionArguments, ActionName } from "../meniscus.d.ts" */

/** @typedef {<Name extends ActionName>(name: Name, ...args: ActionArguments<Name>) => boolean} Act Runs an action, and shows the reason if it is refused. Returns whether it ran. */
/** @typedef {{ node: HTMLElement, show: (lab: Meniscus.Laboratory) => void }} Part A piece of the laboratory, which keeps its DOM and its focus as the readings change. */

/** @param {string} name A class. @param {Part[]} parts @returns {Part} */
export const together = (name, parts) => ({
  node: h("div", { class: name }, ...parts.map((part) => part.node)),
  show: (lab) => parts.forEach((part) => part.show(lab)),
});

/** Whether any of `tools` may be used. A lesson names those that its pupils have. @param {Meniscus.Laboratory} lab @param {string[]} tools */
export const allows = ({ task }, ...tools) =>
  !task || tools.some((tool) => task.tools.includes(tool));

/** Sets a field's text. @param {HTMLInputElement | HTMLTextAreaElement} field @param {string} text */
export function fill(field, text) {
  // The scene trims what it is given, which must not eat a space that was just typed.
  if (field.value.trim() !== text) field.value = text;
}

/** @param {HTMLElement | SVGElement} node @param {Record<string, string>} variables CSS custom properties. */
export function styled(node, variables) {
  for (const [name, value] of Object.entries(variables)) {
    node.style.setProperty(`--${name}`, value);
  }
  return node;
}

/**
 * Runs `submit` on Enter or its button. A real form does nothing in a course site's sandboxed frame.
 * @param {() => void} submit
 * @param {HTMLElement[]} children
 */
export function form(submit, ...children) {
  for (const child of children) {
    if (child.localName === "button") child.addEventListener("click", submit);
    if (child.localName === "input")
      child.addEventListener(
        "keydown",
        ({ key, isComposing }) => key === "Enter" && !isComposing && submit(),
      );
  }
  return h("div", { class: "line" }, ...children);
}

/**
 * @template {ActionName} Name
 * @param {Act} act @param {string} text @param {Name} name @param {ActionArguments<Name>} args
 */
export function actionButton(act, text, name, ...args) {
  return h("button", { onclick: () => act(name, ...args) }, text);
}

/** A volume. Where a lesson hides it, only a screen reader has it. */
export function reading() {
  const [number, hint] = [h("b"), h("span", { "aria-hidden": "true" })];
  return {
    node: h("span", { class: "reading" }, number, hint),
    /** @param {string} text @param {boolean} isHidden */
    show(text, isHidden) {
      say(number, text);
      number.classList.toggle("unseen", isHidden);
      say(hint, isHidden && text ? "read the scale" : "");
    },
  };
}

/** A text field, since a number field would refuse a decimal comma or a unit. @param {string} label */
export function numberField(label) {
  return h("input", {
    type: "text",
    inputmode: "decimal",
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": label,
  });
}

/**
 * Radio buttons that look like chips. The browser gives them their arrow keys.
 * @param {string} label
 * @param {(id: string) => void} choose
 */
export function choices(label, choose) {
  const node = h("div", {
    class: "choices",
    role: "radiogroup",
    "aria-label": label,
  });
  return {
    node,
    /** @param {string} id @param {string} text @param {string} [name] What it is called in full. */
    add(id, text, name) {
      const input = h("input", {
        type: "radio",
        name: label,
        value: id,
        "aria-label": name && `${text}, ${name}`,
        onchange: () => choose(id),
      });
      return node.appendChild(
        h("label", { title: name }, input, h("span", {}, text)),
      );
    },
    /** @param {string} id */
    show(id) {
      for (const input of node.querySelectorAll("input"))
        input.checked = input.value === id;
    },
  };
}

/** @param {string} label */
export function vesselPicker(label) {
  const node = h("select", { "aria-label": label });
  return {
    node,
    /** @param {Meniscus.Laboratory["vessels"]} vessels */
    fill(vessels) {
      const { options, value: chosen } = node;
      if (
        vessels.map(({ id }) => id).join() ===
        Array.from(options, ({ value }) => value).join()
      )
        return;
      node.replaceChildren(
        ...vessels.map(({ id, name }) =>
          h("option", { value: id, selected: id === chosen }, name),
        ),
      );
    },
  };
}

/**
 * A box to tick, beside what that apparatus shows.
 * @param {string} name
 * @param {(on: boolean) => boolean} change Returns whether it could.
 */
export function tickLine(name, change) {
  const box = h("input", { type: "checkbox" });
  box.onchange = () => change(box.checked) || (box.checked = !box.checked);
  const text = h("output", { class: "display", "aria-live": "off" });
  const label = h("label", { class: "tick" }, box, name);
  return {
    node: h("div", { class: "line" }, label, text),
    text,
    /** @param {string | null} shown Null while it is not in use. */
    show(shown) {
      box.checked = shown !== null;
      say(text, shown ?? "");
    },
  };
}

/** Sets text only if it differs, so that a live region speaks once. @param {Node} node @param {string} text */
export function say(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
