//! What stands for each expression in a function that has no structs.

use super::functions::{NOWHERE, Parts, Rewriter};
use naga::{
    AddressSpace, Expression, Handle, ImageQuery, Range, SampleLevel, Statement, Type, TypeInner,
};

impl Rewriter<'_> {
    pub fn add(&mut self, expression: Expression) -> Handle<Expression> {
        let is_evaluated = !expression.needs_pre_emit();
        let handle = self.new.expressions.append(expression, NOWHERE);
        if is_evaluated {
            let emit = Statement::Emit(Range::new_from_bounds(handle, handle));
            self.block.push(emit, NOWHERE);
        }
        handle
    }

    pub fn parts_of(&mut self, old: Handle<Expression>) -> Parts {
        if let Some(parts) = self.parts.get(&old) {
            return parts.clone();
        }
        let parts = self.translate(old);
        if let (Some(name), &[new]) = (self.old.named_expressions.get(&old), &parts[..]) {
            self.pin(new, name);
        }
        self.parts.insert(old, parts.clone());
        parts
    }

    /// As one value. Only an entry point's outputs are put together again.
    pub fn whole(&mut self, old: Handle<Expression>) -> Handle<Expression> {
        let components = self.parts_of(old);
        match self.split_struct(old) {
            Some(ty) => self.add(Expression::Compose { ty, components }),
            None => components[0],
        }
    }

    /// A value with a name is worked out where it stands, and not where it is used.
    fn pin(&mut self, new: Handle<Expression>, name: &str) {
        if !self.new.expressions[new].needs_pre_emit() {
            (self.new.named_expressions.entry(new)).or_insert_with(|| name.into());
        }
    }

    fn is_struct(&self, ty: Handle<Type>) -> bool {
        matches!(self.types[ty].inner, TypeInner::Struct { .. })
    }

    /// The struct that `old` is or points to, if that is held as its members.
    fn split_struct(&self, old: Handle<Expression>) -> Option<Handle<Type>> {
        let resolved = &self.info[old].ty;
        let ty = match *resolved.inner_with(self.types) {
            TypeInner::Pointer { base, space } => (space == AddressSpace::Function).then_some(base),
            _ => resolved.handle(),
        };
        ty.filter(|&ty| self.is_struct(ty))
    }

    fn translate(&mut self, old: Handle<Expression>) -> Parts {
        let mut expression = self.old.expressions[old].clone();
        match expression {
            Expression::FunctionArgument(index) => self.arguments[index as usize].clone(),
            Expression::LocalVariable(variable) => self.variables[variable.index()].clone(),
            Expression::ZeroValue(ty) => (self.members(ty, "", &None).into_iter())
                .map(|member| self.add(Expression::ZeroValue(member.ty)))
                .collect(),
            Expression::Compose { ty, components } if self.is_struct(ty) => {
                let parts: Parts = (components.into_iter())
                    .flat_map(|old| self.parts_of(old))
                    .collect();
                for (&part, member) in parts.iter().zip(self.members(ty, "", &None)) {
                    self.pin(part, &member.name);
                }
                parts
            }
            Expression::AccessIndex { base, index } if let Some(ty) = self.split_struct(base) => {
                let counts: Vec<_> = (self.fields(ty).into_iter())
                    .map(|field| self.members(field, "", &None).len())
                    .collect();
                let first = counts[..index as usize].iter().sum();
                self.parts_of(base)[first..][..counts[index as usize]].to_vec()
            }
            Expression::Load { pointer } => {
                let pointers = self.parts_of(pointer);
                let pointers = match (self.split_struct(pointer), self.split_struct(old)) {
                    (None, Some(ty)) => self.point_at_members(pointers[0], ty),
                    _ => pointers,
                };
                (pointers.into_iter())
                    .map(|pointer| self.add(Expression::Load { pointer }))
                    .collect()
            }
            Expression::Select {
                condition,
                accept,
                reject,
            } if let TypeInner::Vector { size, .. } =
                *self.info[condition].ty.inner_with(self.types) =>
            {
                let operands = [condition, accept, reject].map(|old| self.whole(old));
                let lane = |index| {
                    let [condition, accept, reject] =
                        operands.map(|base| self.add(Expression::AccessIndex { base, index }));
                    self.add(Expression::Select {
                        condition,
                        accept,
                        reject,
                    })
                };
                let components = (0..size as u32).map(lane).collect();
                let ty = self.type_of(self.info[old].ty.inner_with(self.types).clone());
                vec![self.add(Expression::Compose { ty, components })]
            }
            _ => {
                for operand in operands(&mut expression) {
                    *operand = self.whole(*operand);
                }
                vec![self.add(expression)]
            }
        }
    }

    fn fields(&self, ty: Handle<Type>) -> Vec<Handle<Type>> {
        match &self.types[ty].inner {
            TypeInner::Struct { members, .. } => members.iter().map(|field| field.ty).collect(),
            _ => Vec::new(),
        }
    }

    /// From a pointer to a `ty` in a uniform block.
    fn point_at_members(&mut self, base: Handle<Expression>, ty: Handle<Type>) -> Parts {
        if !self.is_struct(ty) {
            return vec![base];
        }
        let mut pointers = Vec::new();
        for (index, field) in (0..).zip(self.fields(ty)) {
            let pointer = self.add(Expression::AccessIndex { base, index });
            pointers.extend(self.point_at_members(pointer, field));
        }
        pointers
    }
}

fn operands(expression: &mut Expression) -> Vec<&mut Handle<Expression>> {
    use Expression as E;
    match expression {
        E::Literal(_) | E::Constant(_) | E::Override(_) | E::GlobalVariable(_) => vec![],
        E::Compose { components, .. } => components.iter_mut().collect(),
        E::AccessIndex { base: only, .. }
        | E::Splat { value: only, .. }
        | E::Swizzle { vector: only, .. }
        | E::Unary { expr: only, .. }
        | E::Derivative { expr: only, .. }
        | E::Relational { argument: only, .. }
        | E::As { expr: only, .. }
        | E::Bitcast { expr: only, .. } => vec![only],
        E::Access { base, index } => vec![base, index],
        E::Binary { left, right, .. } => vec![left, right],
        E::Select {
            condition,
            accept,
            reject,
        } => vec![condition, accept, reject],
        E::Math {
            arg,
            arg1,
            arg2,
            arg3,
            ..
        } => ([arg].into_iter().chain(arg1).chain(arg2).chain(arg3)).collect(),
        E::ImageQuery {
            image,
            query: ImageQuery::Size { level },
        } => [image].into_iter().chain(level).collect(),
        E::ImageLoad {
            image,
            coordinate,
            array_index: None,
            sample: None,
            level,
        } => [image, coordinate].into_iter().chain(level).collect(),
        E::ImageSample {
            image,
            sampler,
            coordinate,
            array_index: None,
            offset,
            level,
            depth_ref: None,
            ..
        } => {
            let mut operands = vec![image, sampler, coordinate];
            operands.extend(offset);
            match level {
                SampleLevel::Auto | SampleLevel::Zero => {}
                SampleLevel::Exact(level) | SampleLevel::Bias(level) => operands.push(level),
                SampleLevel::Gradient { x, y } => operands.extend([x, y]),
            }
            operands
        }
        other => unimplemented!("the lowering for WebGL2 has no rule for {other:?}"),
    }
}
