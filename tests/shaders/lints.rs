//! Valid WGSL that some platform rejects or draws wrongly. `docs/browsers.md` has the sources.

use crate::{Stage, shipped, stages_in};
use naga::valid::FunctionInfo;
use naga::{
    AddressSpace, BinaryOperator, Binding, Block, Expression, Function, Handle, Interpolation,
    Module, SampleLevel, Sampling, Scalar, ShaderStage, Statement, TypeInner, VectorSize,
};

/// A function, with what is needed to know the types in it.
struct Body<'a> {
    module: &'a Module,
    function: &'a Function,
    info: &'a FunctionInfo,
}

impl Body<'_> {
    fn type_of(&self, expression: Handle<Expression>) -> &TypeInner {
        self.info[expression].ty.inner_with(&self.module.types)
    }

    fn has(&self, pattern: impl Fn(&Expression) -> bool) -> bool {
        (self.function.expressions.iter()).any(|(_, expression)| pattern(expression))
    }
}

type Lint = fn(&Body) -> bool;

/// The functions of `stages` that `lint` objects to.
fn faults(stages: &[Stage], lint: Lint) -> Vec<String> {
    let mut faults = Vec::new();
    for Stage { name, module, info } in stages {
        let called = (module.functions.iter()).map(|(handle, function)| (function, &info[handle]));
        let entry = (&module.entry_points[0].function, info.get_entry_point(0));
        for (function, info) in called.chain([entry]) {
            let body = Body {
                module,
                function,
                info,
            };
            if lint(&body) {
                faults.push(format!("{name}: {}", function.name.as_ref().unwrap()));
            }
        }
    }
    faults
}

/// Fails unless `lint` passes what is shipped to `backends`, and objects to each of `examples`.
#[track_caller]
fn check(lint: Lint, backends: &[&str], examples: &[&str]) {
    for example in examples {
        let source = format!(
            "struct Pair {{ yes: bool, size: f32 }}
            @group(0) @binding(0) var<uniform> colors: mat2x3f;
            @group(0) @binding(1) var picture: texture_2d<f32>;
            @group(0) @binding(2) var smoothly: sampler;
            fn slope(x: f32) -> f32 {{ return dpdx(x); }}
            {example}"
        );
        let found = faults(&stages_in("example", &source), lint);
        assert!(!found.is_empty(), "nothing was found in {example}");
    }
    for backend in backends {
        assert_eq!(faults(&shipped(backend), lint), [""; 0], "on {backend}");
    }
}

/// A fragment stage with this body, which is given `at`.
fn fragment(body: &str) -> String {
    format!("@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {{ {body} }}")
}

/// In Metal, `&` of two bools is an `int`. Braces will not narrow that, and `select` is ambiguous.
#[test]
fn bitwise_bools_are_named_before_metal_must_narrow_them() {
    let lint: Lint = |body| {
        let is_wide = |operand: &Handle<Expression>| {
            let Expression::Binary { op, .. } = body.function.expressions[*operand] else {
                return false;
            };
            matches!(op, BinaryOperator::And | BinaryOperator::InclusiveOr)
                && *body.type_of(*operand) == TypeInner::Scalar(Scalar::BOOL)
                && !body.function.named_expressions.contains_key(operand)
        };
        body.has(|expression| match expression {
            Expression::Compose { components, .. } => components.iter().any(is_wide),
            Expression::Select { accept, reject, .. } => is_wide(accept) || is_wide(reject),
            _ => false,
        })
    };
    let examples = [
        "return vec4f(Pair((at.x > 1.0) & (at.y > 1.0), 1.0).size);",
        "return vec4f(f32(select((at.x > 1.0) | (at.y > 1.0), true, at.z > 0.0)));",
    ];
    let [first, second] = examples.map(fragment);
    check(lint, &["webgpu"], &[&first, &second]);
}

/// Every statement in `block`, each with whether it is inside a loop.
fn statements(block: &Block, is_looped: bool) -> Vec<(&Statement, bool)> {
    let mut all = Vec::new();
    for statement in block {
        let inner = match statement {
            Statement::Block(block) => vec![block],
            Statement::If { accept, reject, .. } => vec![accept, reject],
            Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
            Statement::Loop {
                body, continuing, ..
            } => vec![body, continuing],
            _ => vec![],
        };
        let repeats = is_looped || matches!(statement, Statement::Loop { .. });
        all.push((statement, is_looped));
        all.extend(inner.iter().flat_map(|block| statements(block, repeats)));
    }
    all
}

fn repeats_a_derivative(module: &Module, function: &Function, is_looped: bool) -> bool {
    let needs_neighbours = |handle| match function.expressions[handle] {
        Expression::Derivative { .. } => true,
        Expression::ImageSample { level, .. } => {
            matches!(level, SampleLevel::Auto | SampleLevel::Bias(_))
        }
        _ => false,
    };
    (statements(&function.body, is_looped).into_iter())
        .filter(|&(_, is_looped)| is_looped)
        .any(|(statement, _)| match statement {
            Statement::Emit(range) => range.clone().any(needs_neighbours),
            Statement::Call { function, .. } => {
                repeats_a_derivative(module, &module.functions[*function], true)
            }
            _ => false,
        })
}

/// On Windows, WebGL2 makes 0 of a derivative in a loop with a `break`, which naga gives them all.
#[test]
fn no_loop_takes_a_derivative() {
    let [direct, called, sampled] = [
        "fwidth(at.x)",
        "slope(at.x)",
        "textureSample(picture, smoothly, at.xy).x",
    ]
    .map(|term| {
        format!("var sum = at; for (var i = 0; i < 2; i++) {{ sum += {term}; }} return sum;")
    })
    .map(|body| fragment(&body));
    check(
        |body| repeats_a_derivative(body.module, body.function, false),
        &["webgpu", "webgl"],
        &[&direct, &called, &sampled],
    );
}

/// `web/webgl.js` asks for a triangle's first vertex, and WebGL2 otherwise gives its last.
#[test]
fn a_flat_value_may_come_from_any_vertex() {
    let lint: Lint = |Body {
                          module, function, ..
                      }| {
        let mut bindings = Vec::new();
        for argument in &function.arguments {
            bindings.push(&argument.binding);
            if let TypeInner::Struct { members, .. } = &module.types[argument.ty].inner {
                bindings.extend(members.iter().map(|member| &member.binding));
            }
        }
        bindings.into_iter().flatten().any(|binding| {
            matches!(binding, Binding::Location { interpolation: Some(Interpolation::Flat), sampling, .. }
                if *sampling != Some(Sampling::Either))
        })
    };
    let example = "@fragment fn main(@location(0) @interpolate(flat) tint: vec4f)
        -> @location(0) vec4f { return tint; }";
    check(lint, &["webgpu", "webgl"], &[example]);
}

/// Adreno GPUs up to the 600s keep a struct's members in 16 bits, in a WebGL2 fragment shader.
#[test]
fn no_webgl_fragment_shader_holds_a_struct() {
    let lint: Lint = |body| {
        let is_held = |ty: &TypeInner| match *ty {
            TypeInner::Pointer {
                base,
                space: AddressSpace::Function | AddressSpace::Private,
            } => matches!(body.module.types[base].inner, TypeInner::Struct { .. }),
            // A stage's outputs pass through one, on their way to targets of 16 bits or fewer.
            TypeInner::Struct { ref members, .. } => members[0].binding.is_none(),
            _ => false,
        };
        body.module.entry_points[0].stage == ShaderStage::Fragment
            && (body.function.expressions.iter()).any(|(handle, _)| is_held(body.type_of(handle)))
    };
    let [value, variable] = [
        "return vec4f(Pair(true, at.x).size);",
        "var pair: Pair; pair.size = at.x; return vec4f(pair.size);",
    ]
    .map(fragment);
    check(lint, &["webgl"], &[&value, &variable]);
}

/// Safari before 2026 blends the operands on WebGL2, so a huge unchosen one rounds the other away.
#[test]
fn no_webgl_shader_selects_by_a_vector() {
    let lint: Lint = |body| {
        body.has(|expression| {
            matches!(*expression, Expression::Select { condition, .. }
                if matches!(body.type_of(condition), TypeInner::Vector { .. }))
        })
    };
    let example = fragment("return select(vec4f(1e6), at, at > vec4f(1.0));");
    check(lint, &["webgl"], &[&example]);
}

/// Safari 26 packs such a matrix, and may read a column of it wrongly.
#[test]
fn no_column_is_taken_from_a_uniform_matrix_of_three_rows() {
    let lint: Lint = |body| {
        body.has(|expression| {
            let (Expression::Access { base, .. } | Expression::AccessIndex { base, .. }) =
                *expression
            else {
                return false;
            };
            matches!(*body.type_of(base), TypeInner::Pointer { base, space: AddressSpace::Uniform }
                if matches!(body.module.types[base].inner, TypeInner::Matrix { rows: VectorSize::Tri, .. }))
        })
    };
    let example = fragment("return vec4f(colors[1], 1.0);");
    check(lint, &["webgpu"], &[&example]);
}
