// The teacher's editor. Its fields are the names and values that `act("worksheet")` takes.
import { h, onGesture } from "../dom.js";
import { say } from "../lab/parts.js";

/** @import { Part } from "../lab/parts.js" */
/** @typedef {[name: string, value: string][]} Pairs */
/** @typedef {{ node: HTMLElement, pairs: () => Pairs }} Field */

/** @param {Pairs} pairs @param {string} name */
const valuesOf = (pairs, name) =>
  pairs.filter((pair) => pair[0] === name).map((pair) => pair[1]);
/** As the scene keeps them. @param {Iterable<[string, string]>} pairs */
const plain = (pairs) =>
  JSON.stringify(
    [...pairs]
      .map(([name, text]) => [name, text.trim()])
      .filter(([, text]) => text),
  );
/** @param {string} label @param {HTMLElement} input */
const labelled = (label, input) => h("label", { class: "stack" }, label, input);
/** @param {string} value @param {string} [placeholder] */
const textInput = (value, placeholder) =>
  h("input", {
    type: "text",
    autocomplete: "off",
    dir: "auto",
    value,
    placeholder,
  });

/** @param {string} label @param {string} name @param {Pairs} pairs @param {string} [placeholder] @returns {Field} */
function oneLine(label, name, pairs, placeholder) {
  const input = textInput(valuesOf(pairs, name)[0] ?? "", placeholder);
  return { node: labelled(label, input), pairs: () => [[name, input.value]] };
}

/** @param {string} label @param {string[]} values @param {(line: string) => [string, string]} pair @param {number} [rows] */
function manyLines(label, values, pair, rows = 3) {
  const input = h("textarea", { rows, dir: "auto" }, values.join("\n"));
  return {
    node: labelled(label, input),
    input,
    pairs: () => input.value.split("\n").map(pair),
  };
}

/** @param {string} text @param {boolean} checked */
function tick(text, checked) {
  const box = h("input", { type: "checkbox", checked });
  return { node: h("label", { class: "tick" }, box, text), box };
}

/** @param {string} unknown @param {Pairs} pairs @returns {Field} */
function range(unknown, pairs) {
  const known = valuesOf(pairs, "range").find((text) =>
    text.startsWith(`${unknown}:`),
  );
  const ends = [2, 3].map((index) => textInput(known?.split(":")[index] ?? ""));
  const [vessel, reagent] = unknown.split(":");
  return {
    node: h(
      "fieldset",
      {},
      h("legend", {}, `Each pupil’s ${reagent} in ${vessel}`),
      h(
        "div",
        { class: "line" },
        labelled("From, mol/L", ends[0]),
        labelled("To, mol/L", ends[1]),
      ),
    ),
    pairs: () =>
      ends.every(({ value }) => value.trim())
        ? [["range", [unknown, ...ends.map(({ value }) => value)].join(":")]]
        : [],
  };
}

/** @param {Pairs} pairs @param {string[]} unknowns @param {() => void} remove @returns {Field} */
function question(pairs, unknowns, remove) {
  const marked = pairs.flatMap(
    ([name, text]) => ({ choice: [text], right: [`* ${text}`] })[name] ?? [],
  );
  const choices = manyLines(
    "Choices, one a line, with * before the right one",
    marked,
    (line) =>
      line.trim().startsWith("*")
        ? ["right", line.trim().slice(1)]
        : ["choice", line],
  );
  const times = h(
    "select",
    {},
    h("option", { value: "" }, "nothing"),
    ...unknowns.map((value) =>
      h(
        "option",
        { value },
        `the mol/L of ${value.split(":").reverse().join(" in ")}`,
      ),
    ),
  );
  times.value = valuesOf(pairs, "times")[0] ?? "";
  const numeric = [
    oneLine("Answer", "answer", pairs, "1"),
    oneLine("Unit", "unit", pairs),
    oneLine("Within", "within", pairs, "2%"),
  ];
  /** @type {Record<string, Field>} */
  const kinds = {
    "A number": {
      node: h(
        "div",
        { class: "stack" },
        h("div", { class: "line" }, ...numeric.map(({ node }) => node)),
        labelled("Multiply the answer by", times),
      ),
      // The unit comes first, since the others may be given in it.
      pairs: () => [
        ...[1, 0, 2]
          .flatMap((index) => numeric[index].pairs())
          .map(
            ([name, text]) =>
              /** @type {Pairs[0]} */ ([
                name,
                name === "answer" ? text || "1" : text,
              ]),
          ),
        ["times", times.value],
      ],
    },
    "A choice": choices,
    "Free text": {
      node: h("p", { class: "note" }, "You mark this one yourself."),
      pairs: () => [],
    },
  };
  const kind = h(
    "select",
    {},
    ...Object.keys(kinds).map((name) => h("option", {}, name)),
  );
  kind.selectedIndex = marked.length
    ? 1
    : valuesOf(pairs, "answer").length || !pairs.length
      ? 0
      : 2;
  const showKind = () =>
    Object.entries(kinds).forEach(
      ([name, { node }]) => (node.hidden = name !== kind.value),
    );
  kind.addEventListener("input", showKind);
  showKind();
  const text = oneLine("Question", "ask", pairs);
  return {
    node: h(
      "fieldset",
      { class: "stack" },
      text.node,
      labelled("It takes", kind),
      ...Object.values(kinds).map(({ node }) => node),
      h("button", { onclick: remove }, "Remove this question"),
    ),
    pairs: () =>
      text.pairs()[0][1].trim()
        ? [...text.pairs(), ...kinds[kind.value].pairs()]
        : [],
  };
}

/** @param {import("../element.js").MeniscusScene} element @returns {Part} */
export function worksheet(element) {
  const node = h("div", { class: "stack sheet" });
  const fault = h("p", { class: "caveat", role: "status" });
  /** @type {Field[]} */
  let fields = [];
  let [shown, unknowns, bottle] = ["", "", ""];
  const typed = () => fields.flatMap(({ pairs }) => pairs());

  const send = (held = false) => {
    const text = String(new URLSearchParams(typed()));
    // Half-typed text is often refused, so the reason stays here and is not announced over the scene.
    try {
      element.act("worksheet", { text, held });
      say(fault, "");
    } catch (error) {
      say(fault, `Not saved yet. ${/** @type {Error} */ (error).message}`);
    }
  };
  onGesture(node, send);

  /** @param {NonNullable<Meniscus.Laboratory["draft"]>} draft */
  function build({ text, tools, unknowns }) {
    /** @type {Pairs} */
    const pairs = [...new URLSearchParams(text)];
    /** @param {string} label @param {string} name @param {number} [rows] */
    const list = (label, name, rows) =>
      manyLines(label, valuesOf(pairs, name), (line) => [name, line], rows);
    const shelf = list(
      "Shelf, one reagent a line. NaOH:0.1 fixes its strength",
      "shelf",
    );
    const addBottle = () => {
      shelf.input.value = `${shelf.input.value.trim()}\n${bottle}`.trim();
      send();
    };
    const allowed = valuesOf(pairs, "tools").join(" ").split(" ");
    const boxes = tools.map(([id, name]) => ({
      id,
      ...tick(name, allowed.includes(id)),
    }));
    const nameless = tick(
      "Hide what the unknowns are",
      valuesOf(pairs, "hide-names").length > 0,
    );
    const asking = h("div", { class: "stack" });
    /** @param {Pairs} own */
    function ask(own) {
      const field = question(own, unknowns, () => {
        fields = fields.filter((other) => other !== field);
        field.node.remove();
        add.focus();
        send();
      });
      fields.push(field);
      return asking.appendChild(field.node);
    }
    const add = h(
      "button",
      { onclick: () => ask([]).querySelector("input")?.focus() },
      "Add a question",
    );
    fields = [
      oneLine("Title", "title", pairs),
      list("Steps, one a line", "step", 6),
      list("Columns of the results table, one a line", "column"),
      {
        ...shelf,
        node: h(
          "div",
          { class: "stack" },
          shelf.node,
          h("button", { onclick: addBottle }, "Add the dispenser’s bottle"),
        ),
      },
      {
        node: h(
          "fieldset",
          { class: "stack" },
          h("legend", {}, "Pupils may use"),
          ...boxes.map(({ node }) => node),
        ),
        pairs: () => [
          [
            "tools",
            boxes.flatMap(({ id, box }) => (box.checked ? id : [])).join(" "),
          ],
        ],
      },
      {
        node: nameless.node,
        pairs: () => [["hide-names", nameless.box.checked ? "true" : ""]],
      },
      ...unknowns.map((unknown) => range(unknown, pairs)),
    ];
    node.replaceChildren(
      h(
        "p",
        {},
        h("b", {}, "Worksheet. "),
        "With one, pupils see only its steps and what it allows, and can hand in.",
      ),
      ...fields.map(({ node }) => node),
      asking,
      add,
      fault,
    );
    const starts = pairs.flatMap(([name], index) =>
      name === "ask" ? index : [],
    );
    starts.forEach((start, index) =>
      ask(pairs.slice(start, starts[index + 1])),
    );
    say(fault, "");
  }

  return {
    node,
    show({ draft, dispenser }) {
      bottle = `${dispenser.reagent}:${dispenser.molarity}`;
      if (!draft) return;
      // It is built again only for a change that it did not make itself, such as an undo.
      const isOwn = plain(new URLSearchParams(draft.text)) === plain(typed());
      const now = JSON.stringify(draft);
      const areSame = String(draft.unknowns) === unknowns;
      if (!node.firstChild || !areSame || (now !== shown && !isOwn))
        build(draft);
      [shown, unknowns] = [now, String(draft.unknowns)];
    },
  };
}
