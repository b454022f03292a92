//! Rewrites a shader so that the GLSL which naga makes of it is right, and quick, on every WebGL2.
//!
//! - Structs are taken apart into their members. Adreno GPUs up to the 600s keep a struct's
//!   members in 16 bits in a fragment shader. Uniform blocks are not affected, and stay.
//! - A `select` on a vector of conditions becomes one for each lane. Safari before 2026 blends its
//!   operands instead, so a huge unchosen one rounds the chosen one away.
//! - The operands of `select`, `&` and `|` get names. ANGLE makes branches of them otherwise, and
//!   Chromium's software renderer takes time exponential in a loop's branches to compile it.

mod expressions;
mod functions;

use naga::compact::{KeepUnused, compact};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{BinaryOperator, Expression, Function, Module, back::wgsl};

pub fn lower(module: Module) -> String {
    let info = validate(&module);
    let mut lowered = module.clone();
    for (handle, function) in lowered.functions.iter_mut() {
        *function = functions::rewrite(function, &info[handle], &mut lowered.types, false);
        name_operands(function);
    }
    for (index, entry) in lowered.entry_points.iter_mut().enumerate() {
        let info = info.get_entry_point(index);
        entry.function = functions::rewrite(&entry.function, info, &mut lowered.types, true);
        name_operands(&mut entry.function);
    }
    compact(&mut lowered, KeepUnused::No);
    let source = wgsl::write_string(&lowered, &validate(&lowered), wgsl::WriterFlags::empty());
    crate::without_indentation(&source.expect("valid IR can be written as WGSL"))
}

fn validate(module: &Module) -> ModuleInfo {
    (Validator::new(ValidationFlags::all(), Capabilities::default()).validate(module))
        .unwrap_or_else(|error| panic!("{error:#?}"))
}

fn name_operands(function: &mut Function) {
    for (_, expression) in function.expressions.iter() {
        let operands = match *expression {
            Expression::Select { accept, reject, .. } => vec![accept, reject],
            Expression::Binary {
                op: BinaryOperator::And | BinaryOperator::InclusiveOr,
                right,
                ..
            } => vec![right],
            _ => continue,
        };
        for operand in operands {
            if !function.expressions[operand].needs_pre_emit() {
                (function.named_expressions.entry(operand)).or_insert_with(|| "o".into());
            }
        }
    }
}
