use rustc_hash::FxHashMap;

use super::Node;
use super::expr::{BinaryOp, Expr};
use super::functions::Function;
use super::value::{NodeSet, Value};
use crate::budget::{Budget, Overrun};
use crate::document::{Document, NodeId, ROOT};
use crate::select::address;

pub type Evaluated<T> = Result<T, Overrun>;

/// Node sets that have been worked out, by the addresses of a document and of a step or an
/// expression, and the node that they lie in.
#[derive(Default)]
pub struct Memory(FxHashMap<(usize, usize, NodeId), NodeSet>);

#[derive(Clone, Copy)]
pub struct Context {
    pub node: Node,
    pub position: usize,
    pub size: usize,
}

pub struct Evaluator<'a, 'm> {
    pub document: &'a Document,
    pub memory: &'m mut Memory,
    pub steps: &'m mut Budget,
}

impl<'a> Evaluator<'a, '_> {
    pub(super) fn value(&mut self, expr: &'a Expr, context: Context) -> Evaluated<Value<'a>> {
        self.steps.spend(2)?;
        Ok(match expr {
            Expr::Number(number) => Value::Number(*number),
            Expr::Text(text) => Value::Text(text.into()),
            Expr::Negate(inner) => Value::Number(-self.number(inner, context)?),
            Expr::Binary(op, left, right) => self.binary(*op, left, right, context)?,
            Expr::Call(function, arguments) => self.call(*function, arguments, context)?,
            Expr::Root => Value::Nodes(NodeSet::in_order(vec![Node::of(ROOT)])),
            Expr::ContextNode => Value::Nodes(NodeSet::in_order(vec![context.node])),
            Expr::Constant(inner) => {
                Value::Nodes(self.remembered(address(expr), ROOT, |this| this.nodes(inner, context))?)
            }
            Expr::Union(left, right) => {
                let both = [&self.nodes(left, context)?[..], &self.nodes(right, context)?[..]].concat();
                self.steps.spend(both.len())?;
                Value::Nodes(NodeSet::from_any_order(both))
            }
            Expr::Filter(inner, predicates) => {
                let nodes = self.nodes(inner, context)?;
                Value::Nodes(
                    predicates
                        .iter()
                        .try_fold(nodes, |nodes, predicate| self.filter(&nodes, predicate, false))?,
                )
            }
            Expr::Path(start, steps) => {
                let nodes = self.nodes(start, context)?;
                Value::Nodes(steps.iter().try_fold(nodes, |nodes, step| self.step(step, &nodes))?)
            }
        })
    }

    /// Only called on what was checked to give nodes.
    pub(super) fn nodes(&mut self, expr: &'a Expr, context: Context) -> Evaluated<NodeSet> {
        Ok(if let Value::Nodes(nodes) = self.value(expr, context)? {
            nodes
        } else {
            NodeSet::in_order(Vec::new())
        })
    }

    pub(super) fn number(&mut self, expr: &'a Expr, context: Context) -> Evaluated<f64> {
        Ok(self.value(expr, context)?.number(self.document))
    }

    pub(super) fn remembered(
        &mut self,
        what: usize,
        within: NodeId,
        work_out: impl FnOnce(&mut Self) -> Evaluated<NodeSet>,
    ) -> Evaluated<NodeSet> {
        let key = (address(self.document), what, within);
        if let Some(nodes) = self.memory.0.get(&key) {
            return Ok(nodes.clone());
        }
        let nodes = work_out(self)?;
        self.memory.0.insert(key, nodes.clone());
        Ok(nodes)
    }

    /// On a reverse axis, positions count from the end.
    pub(super) fn filter(
        &mut self,
        nodes: &NodeSet,
        predicate: &'a Expr,
        is_reverse: bool,
    ) -> Evaluated<NodeSet> {
        let size = nodes.len();
        let flip = |position: usize| if is_reverse { size + 1 - position } else { position };
        if let (Some(&node), true) = (nodes.first(), predicate.is_fixed_position()) {
            let wanted = self.number(predicate, Context { node, position: 1, size })?;
            let exists = wanted.fract() == 0.0 && (1.0..=size as f64).contains(&wanted);
            return Ok(nodes.slice(if exists {
                flip(wanted as usize) - 1..flip(wanted as usize)
            } else {
                0..0
            }));
        }
        let considered = match (last_possible_position(predicate), is_reverse) {
            (Some(last), false) => 0..last.min(size),
            (Some(last), true) => size.saturating_sub(last)..size,
            (None, _) => 0..size,
        };
        let mut kept = Vec::new();
        for index in considered {
            let context = Context { node: nodes[index], position: flip(index + 1), size };
            let holds = match self.value(predicate, context)? {
                Value::Number(number) => number == context.position as f64,
                other => other.is_true(),
            };
            kept.extend(holds.then_some(context.node));
        }
        Ok(NodeSet::in_order(kept))
    }

    fn binary(
        &mut self,
        op: BinaryOp,
        left: &'a Expr,
        right: &'a Expr,
        context: Context,
    ) -> Evaluated<Value<'a>> {
        let left = self.value(left, context)?;
        if matches!((op, left.is_true()), (BinaryOp::And, false) | (BinaryOp::Or, true)) {
            return Ok(Value::Boolean(left.is_true()));
        }
        let right = self.value(right, context)?;
        let arithmetic = |apply: fn(f64, f64) -> f64| {
            Value::Number(apply(left.number(self.document), right.number(self.document)))
        };
        Ok(match op {
            BinaryOp::And | BinaryOp::Or => Value::Boolean(right.is_true()),
            BinaryOp::Add => arithmetic(|a, b| a + b),
            BinaryOp::Sub => arithmetic(|a, b| a - b),
            BinaryOp::Mul => arithmetic(|a, b| a * b),
            BinaryOp::Div => arithmetic(|a, b| a / b),
            BinaryOp::Mod => arithmetic(|a, b| a % b),
            _ => Value::Boolean(self.compare(op, &left, &right)?),
        })
    }

    /// A comparison with a node set holds if it holds for any of its nodes.
    fn compare(&mut self, op: BinaryOp, left: &Value<'a>, right: &Value<'a>) -> Evaluated<bool> {
        let document = self.document;
        self.steps.spend(1)?;
        let mut any = |nodes: &NodeSet, other: &Value<'a>, is_left: bool| {
            for node in nodes.iter() {
                let text = Value::Text(node.text(document).into());
                if if is_left { self.compare(op, &text, other)? } else { self.compare(op, other, &text)? } {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        let is_equality = matches!(op, BinaryOp::Eq | BinaryOp::Neq);
        let flags = || (f64::from(left.is_true()), f64::from(right.is_true()));
        let (a, b) = match (left, right) {
            (Value::Nodes(_), Value::Boolean(_)) | (Value::Boolean(_), Value::Nodes(_)) => flags(),
            (Value::Nodes(nodes), other) => return any(nodes, other, true),
            (other, Value::Nodes(nodes)) => return any(nodes, other, false),
            (Value::Boolean(_), _) | (_, Value::Boolean(_)) if is_equality => flags(),
            (Value::Text(a), Value::Text(b)) if is_equality => return Ok((a == b) == (op == BinaryOp::Eq)),
            _ => (left.number(document), right.number(document)),
        };
        Ok(match op {
            BinaryOp::Eq => a == b,
            BinaryOp::Neq => a != b,
            BinaryOp::Lt => a < b,
            BinaryOp::Lte => a <= b,
            BinaryOp::Gt => a > b,
            _ => a >= b,
        })
    }
}

/// For `position() < 4` and its like, a position past which no node can pass.
fn last_possible_position(predicate: &Expr) -> Option<usize> {
    let Expr::Binary(op, left, right) = predicate else { return None };
    match (op, &**left, &**right) {
        (BinaryOp::And, ..) => last_possible_position(left).or_else(|| last_possible_position(right)),
        (
            BinaryOp::Eq | BinaryOp::Lt | BinaryOp::Lte,
            Expr::Call(Function::Position, _),
            Expr::Number(bound),
        ) => Some(*bound as usize),
        _ => None,
    }
}
