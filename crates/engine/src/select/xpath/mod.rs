//! XPath 1.0. xmloxide reads the expression; it runs here, on the arena, where a sibling axis is a
//! slice of a list that is made once.

mod axes;
mod evaluate;
mod functions;
mod lower;
mod value;

use std::borrow::Cow;

use html5ever::LocalName;
use xmloxide::xpath::ast::{Axis, BinaryOp};

use super::SyntaxError;
use crate::budget::{Budget, Overrun};
use crate::document::{Document, NodeId};
pub use evaluate::Memory;
use evaluate::{Context, Evaluator};
use functions::Function;
use value::{NodeSet, Value};

/// A node of the tree or an attribute. They sort in document order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node {
    pub id: NodeId,
    pub attribute: Option<u32>,
}

impl Node {
    pub fn of(id: NodeId) -> Self {
        Self { id, attribute: None }
    }
}

pub enum Answer<'a> {
    Nodes(NodeSet),
    Text(Cow<'a, str>),
}

pub struct Expression(Expr);

enum Expr {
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

struct Step {
    axis: Axis,
    test: Test,
    /// The leading predicates that look at a node and not at its position.
    conditions: Vec<Expr>,
    predicates: Vec<Expr>,
}

enum Test {
    /// In lower case and as written.
    Name(LocalName, LocalName),
    /// With its colon; empty for `*`.
    Prefix(String),
    Node,
    Text,
    Comment,
    Instruction(Option<String>),
}

impl Expression {
    pub fn parse(source: &str) -> Result<Self, SyntaxError> {
        SyntaxError::check_nesting(source, false)?;
        let tree = xmloxide::xpath::parser::parse(source)
            .map_err(|error| SyntaxError::new(source, error.position, error.message))?;
        lower::lower(source, tree).map(Self)
    }

    pub fn evaluate<'a>(
        &'a self,
        document: &'a Document,
        node: Node,
        memory: &mut Memory,
        steps: &mut Budget,
    ) -> Result<Answer<'a>, Overrun> {
        let value =
            Evaluator { document, memory, steps }.value(&self.0, Context { node, position: 1, size: 1 })?;
        Ok(match value {
            Value::Nodes(nodes) => Answer::Nodes(nodes),
            other => Answer::Text(other.into_text(document)),
        })
    }
}
