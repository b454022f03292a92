//! A function again, with a parameter or a variable for each member of a struct.
//! One that returned a struct writes its members through pointers instead.

use naga::valid::FunctionInfo;
use naga::{
    AddressSpace, Binding, Block, Expression, Function, FunctionArgument, Handle, LocalVariable,
    Span, Statement, Type, TypeInner, UniqueArena,
};
use std::collections::HashMap;

pub const NOWHERE: Span = Span::UNDEFINED;

/// The new expressions that stand for an old one: one for each of its type's [`Member`]s.
pub type Parts = Vec<Handle<Expression>>;

/// A part of a value that is not a struct. Such a value is its own only member.
pub struct Member {
    pub name: String,
    pub ty: Handle<Type>,
    pub binding: Option<Binding>,
}

pub struct Rewriter<'a> {
    pub old: &'a Function,
    pub info: &'a FunctionInfo,
    pub types: &'a mut UniqueArena<Type>,
    pub new: Function,
    /// The block being written.
    pub block: Block,
    pub parts: HashMap<Handle<Expression>, Parts>,
    pub arguments: Vec<Parts>,
    pub variables: Vec<Parts>,
    /// Where a struct is returned through.
    results: Parts,
    /// An entry point's arguments keep their bindings, and its outputs stay in their struct.
    is_entry: bool,
}

pub fn rewrite(
    old: &Function,
    info: &FunctionInfo,
    types: &mut UniqueArena<Type>,
    is_entry: bool,
) -> Function {
    let mut rewriter = Rewriter {
        old,
        info,
        types,
        new: Function {
            name: old.name.clone(),
            result: old.result.clone(),
            ..Default::default()
        },
        block: Block::new(),
        parts: HashMap::new(),
        arguments: Vec::new(),
        variables: Vec::new(),
        results: Vec::new(),
        is_entry,
    };
    rewriter.declare();
    old.body.iter().for_each(|old| rewriter.statement(old));
    Function {
        body: rewriter.block,
        ..rewriter.new
    }
}

impl Rewriter<'_> {
    pub fn members(&self, ty: Handle<Type>, name: &str, binding: &Option<Binding>) -> Vec<Member> {
        match &self.types[ty].inner {
            TypeInner::Struct { members, .. } => (members.iter())
                .flat_map(|member| {
                    let name = member.name.as_deref().unwrap_or(name);
                    self.members(member.ty, name, &member.binding)
                })
                .collect(),
            _ => vec![Member {
                name: name.into(),
                ty,
                binding: binding.clone(),
            }],
        }
    }

    pub fn type_of(&mut self, inner: TypeInner) -> Handle<Type> {
        self.types.insert(Type { name: None, inner }, NOWHERE)
    }

    /// The members of a struct, or none for another type.
    fn returned_members(&self, ty: Handle<Type>) -> Vec<Member> {
        let mut members = self.members(ty, "", &None);
        members.retain(|member| member.ty != ty);
        members
    }

    fn declare(&mut self) {
        for argument in &self.old.arguments {
            let name = argument.name.as_deref().unwrap_or_default();
            let (ty, is_pointer) = match self.types[argument.ty].inner {
                TypeInner::Pointer { base, .. } => (base, true),
                _ => (argument.ty, false),
            };
            let members = self.members(ty, name, &argument.binding);
            let parts = self.add_arguments(members, is_pointer);
            self.arguments.push(parts);
        }
        if let (Some(result), false) = (&self.old.result, self.is_entry) {
            self.results = self.add_arguments(self.returned_members(result.ty), true);
            self.new.result.take_if(|_| !self.results.is_empty());
        }
        for (_, variable) in self.old.local_variables.iter() {
            let name = variable.name.as_deref().unwrap_or_default();
            let first_values = variable.init.map(|init| self.parts_of(init));
            let parts = self.add_variables(self.members(variable.ty, name, &None), first_values);
            self.variables.push(parts);
        }
    }

    fn add_arguments(&mut self, members: Vec<Member>, are_pointers: bool) -> Parts {
        let add = |member: Member| {
            let ty = match are_pointers {
                true => self.type_of(TypeInner::Pointer {
                    base: member.ty,
                    space: AddressSpace::Function,
                }),
                false => member.ty,
            };
            let index = self.new.arguments.len() as u32;
            self.new.arguments.push(FunctionArgument {
                name: Some(member.name),
                ty,
                binding: member.binding.filter(|_| self.is_entry),
            });
            self.add(Expression::FunctionArgument(index))
        };
        members.into_iter().map(add).collect()
    }

    fn add_variables(&mut self, members: Vec<Member>, first_values: Option<Parts>) -> Parts {
        let add = |(index, member): (usize, Member)| {
            let variable = LocalVariable {
                name: Some(member.name),
                ty: member.ty,
                init: first_values.as_ref().map(|values| values[index]),
            };
            let handle = self.new.local_variables.append(variable, NOWHERE);
            self.add(Expression::LocalVariable(handle))
        };
        members.into_iter().enumerate().map(add).collect()
    }

    fn nested(&mut self, old: &Block) -> Block {
        let outer = std::mem::take(&mut self.block);
        old.iter().for_each(|old| self.statement(old));
        std::mem::replace(&mut self.block, outer)
    }

    fn store(&mut self, pointers: Parts, value: Handle<Expression>) {
        for (pointer, value) in pointers.into_iter().zip(self.parts_of(value)) {
            (self.block).push(Statement::Store { pointer, value }, NOWHERE);
        }
    }

    fn statement(&mut self, old: &Statement) {
        let new = match *old {
            Statement::Emit(ref range) => {
                return range.clone().for_each(|old| drop(self.parts_of(old)));
            }
            Statement::Store { pointer, value } => {
                let pointers = self.parts_of(pointer);
                return self.store(pointers, value);
            }
            Statement::Call {
                function,
                ref arguments,
                result,
            } => return self.call(function, arguments, result),
            Statement::Return { value: Some(value) } if !self.results.is_empty() => {
                self.store(self.results.clone(), value);
                Statement::Return { value: None }
            }
            Statement::Return { value } => Statement::Return {
                value: value.map(|value| self.whole(value)),
            },
            Statement::Block(ref block) => Statement::Block(self.nested(block)),
            Statement::If {
                condition,
                ref accept,
                ref reject,
            } => Statement::If {
                condition: self.whole(condition),
                accept: self.nested(accept),
                reject: self.nested(reject),
            },
            Statement::Loop {
                ref body,
                ref continuing,
                break_if,
            } => Statement::Loop {
                body: self.nested(body),
                continuing: self.nested(continuing),
                break_if: break_if.map(|condition| self.whole(condition)),
            },
            Statement::Break | Statement::Continue | Statement::Kill => old.clone(),
            _ => unimplemented!("the lowering for WebGL2 has no rule for {old:?}"),
        };
        self.block.push(new, NOWHERE);
    }

    fn call(
        &mut self,
        function: Handle<Function>,
        arguments: &[Handle<Expression>],
        old_result: Option<Handle<Expression>>,
    ) {
        let ty = old_result.and_then(|old| self.info[old].ty.handle());
        let members = ty.map_or_default(|ty| self.returned_members(ty));
        let pointers = self.add_variables(members, None);
        let mut arguments: Parts = (arguments.iter())
            .flat_map(|&old| self.parts_of(old))
            .collect();
        arguments.extend(&pointers);
        let result = (old_result.filter(|_| pointers.is_empty()))
            .map(|_| (self.new.expressions).append(Expression::CallResult(function), NOWHERE));
        let call = Statement::Call {
            function,
            arguments,
            result,
        };
        self.block.push(call, NOWHERE);
        if let Some(old) = old_result {
            let loads =
                (pointers.into_iter()).map(|pointer| self.add(Expression::Load { pointer }));
            let parts = loads.chain(result).collect();
            self.parts.insert(old, parts);
        }
    }
}
