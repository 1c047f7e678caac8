//! XPath 1.0 on the arena, where a sibling axis is a slice of a list that is made once.

mod axes;
mod evaluate;
mod expr;
mod functions;
mod parse;
mod value;

use std::borrow::Cow;

use super::SyntaxError;
use crate::budget::{Budget, Overrun};
use crate::document::{Document, NodeId};
pub use evaluate::Memory;
use evaluate::{Context, Evaluator};
use expr::Expr;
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

impl Expression {
    pub fn parse(source: &str) -> Result<Self, SyntaxError> {
        parse::parse(source).map(Self)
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
