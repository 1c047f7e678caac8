//! A parsed expression, and what can be told about it without a document.

use html5ever::LocalName;

use super::functions::Function;

pub enum Expr {
    Number(f64),
    Text(String),
    Negate(Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    Union(Box<Expr>, Box<Expr>),
    Call(Function, Vec<Expr>),
    Root,
    ContextNode,
    Filter(Box<Expr>, Vec<Expr>),
    Path(Box<Expr>, Vec<Step>),
    /// Nodes that do not depend on the context, so that each list item need not find them again.
    Constant(Box<Expr>),
}

#[rustfmt::skip]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BinaryOp { Or, And, Eq, Neq, Lt, Lte, Gt, Gte, Add, Sub, Mul, Div, Mod }

#[rustfmt::skip]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Self_, Child, Descendant, DescendantOrSelf, Parent, Ancestor, AncestorOrSelf,
    Following, FollowingSibling, Preceding, PrecedingSibling, Attribute, Namespace,
}

pub struct Step {
    pub axis: Axis,
    pub test: Test,
    /// The leading predicates that look at a node and not at its position.
    pub conditions: Vec<Expr>,
    pub predicates: Vec<Expr>,
}

pub enum Test {
    /// In lower case and as written.
    Name(LocalName, LocalName),
    /// With its colon; empty for `*`.
    Prefix(String),
    Node,
    Text,
    Comment,
    Instruction(Option<String>),
}

impl Step {
    pub fn new(axis: Axis, test: Test, mut conditions: Vec<Expr>) -> Self {
        let leading =
            conditions.iter().take_while(|test| !test.gives_number() && !test.reads_position()).count();
        Self { axis, test, predicates: conditions.split_off(leading), conditions }
    }
}

impl Expr {
    pub fn gives_nodes(&self) -> bool {
        matches!(
            self,
            Self::Union(..)
                | Self::Filter(..)
                | Self::Path(..)
                | Self::Constant(_)
                | Self::Call(Function::Id, _)
        )
    }

    fn gives_number(&self) -> bool {
        match self {
            Self::Number(_) | Self::Negate(_) => true,
            Self::Binary(op, ..) => {
                matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Div | BinaryOp::Mod)
            }
            Self::Call(function, _) => function.gives_number(),
            _ => false,
        }
    }

    fn reads_position(&self) -> bool {
        match self {
            Self::Call(Function::Position | Function::Last, _) => true,
            Self::Call(_, arguments) => arguments.iter().any(Self::reads_position),
            Self::Binary(_, left, right) | Self::Union(left, right) => {
                left.reads_position() || right.reads_position()
            }
            Self::Negate(inner) | Self::Filter(inner, _) | Self::Path(inner, _) => inner.reads_position(),
            Self::Number(_) | Self::Text(_) | Self::Root | Self::ContextNode | Self::Constant(_) => false,
        }
    }

    /// Whether it is the same number for every node of a set, as `2` and `last() - 1` are.
    pub fn is_fixed_position(&self) -> bool {
        match self {
            Self::Number(_) | Self::Call(Function::Last, _) => true,
            Self::Binary(_, left, right) => {
                self.gives_number() && left.is_fixed_position() && right.is_fixed_position()
            }
            _ => false,
        }
    }
}
