//! One location step.

use super::Node;
use super::evaluate::{Context, Evaluated, Evaluator};
use super::expr::{Axis, Expr, Step, Test};
use super::value::NodeSet;
use crate::document::{Kind, NodeId, ROOT, Space};
use crate::select::address;

/// Below this many descendants, looking through them again costs less than remembering.
const WORTH_REMEMBERING: usize = 128;

impl<'a> Evaluator<'a, '_> {
    pub(super) fn step(&mut self, step: &'a Step, from: &NodeSet) -> Evaluated<NodeSet> {
        if let [node] = from[..] {
            return self.step_from(step, node);
        }
        let mut found = Vec::new();
        for node in self.distinct_origins(step, from) {
            let nodes = self.step_from(step, node)?;
            self.steps.spend(1 + nodes.len())?;
            found.extend_from_slice(&nodes);
        }
        Ok(NodeSet::from_any_order(found))
    }

    /// Leaves out the nodes from which a step can find nothing that it does not find from another.
    fn distinct_origins(&self, step: &Step, from: &[Node]) -> Vec<Node> {
        let document = self.document;
        if !step.predicates.is_empty() || from.iter().any(|node| node.attribute.is_some()) {
            return from.to_vec();
        }
        let nodes = from.iter().copied();
        let mut families = rustc_hash::FxHashSet::default();
        let is_new_family = |node: &Node| families.insert(document.parent(node.id));
        let mut covered = ROOT;
        let is_outermost = |node: &Node| {
            let is_outside = node.id >= covered;
            covered = covered.max(document.end(node.id));
            is_outside
        };
        match step.axis {
            Axis::FollowingSibling => nodes.filter(is_new_family).collect(),
            Axis::PrecedingSibling => nodes.rev().filter(is_new_family).collect(),
            Axis::Descendant | Axis::DescendantOrSelf => nodes.filter(is_outermost).collect(),
            Axis::Following => nodes.min_by_key(|node| document.end(node.id)).into_iter().collect(),
            Axis::Preceding => nodes.max().into_iter().collect(),
            _ => nodes.collect(),
        }
    }

    fn step_from(&mut self, step: &'a Step, node: Node) -> Evaluated<NodeSet> {
        let is_reverse = matches!(
            step.axis,
            Axis::Ancestor | Axis::AncestorOrSelf | Axis::Preceding | Axis::PrecedingSibling
        );
        let mut nodes = self.along_axis(step, node)?;
        for predicate in &step.predicates {
            nodes = self.filter(&nodes, predicate, is_reverse)?;
        }
        Ok(nodes)
    }

    /// The nodes on the axis that pass the test and the conditions.
    fn along_axis(&mut self, step: &'a Step, node: Node) -> Evaluated<NodeSet> {
        let (document, id) = (self.document, node.id);
        let is_attribute = node.attribute.is_some();
        let parent = if is_attribute { Some(id) } else { document.parent(id) };
        let itself = std::iter::once(node);
        let before = |nodes: &NodeSet, bound: NodeId| nodes.partition_point(|node| node.id < bound);
        match step.axis {
            Axis::Self_ => self.passing(step, itself),
            Axis::Parent => self.passing(step, parent.map(Node::of).into_iter()),
            Axis::Ancestor | Axis::AncestorOrSelf => {
                let ancestors = std::iter::successors(parent, |&node| document.parent(node)).map(Node::of);
                let upwards: Vec<_> =
                    itself.filter(|_| step.axis == Axis::AncestorOrSelf).chain(ancestors).collect();
                self.passing(step, upwards.into_iter().rev())
            }
            Axis::Following => {
                let all = self.passing_within(step, ROOT, document.descendants(ROOT))?;
                Ok(all.slice(before(&all, if is_attribute { id + 1 } else { document.end(id) })..all.len()))
            }
            Axis::Preceding => {
                let all = self.passing_within(step, ROOT, document.descendants(ROOT))?;
                self.without_ancestors(step, &all.slice(0..before(&all, id)), id)
            }
            Axis::DescendantOrSelf if is_attribute => self.passing(step, itself),
            Axis::Namespace => self.passing(step, std::iter::empty()),
            _ if is_attribute => self.passing(step, std::iter::empty()),
            Axis::Attribute => self.passing(
                step,
                (0..document.attributes(id).len() as u32).map(|index| Node { id, attribute: Some(index) }),
            ),
            Axis::Child => self.passing_within(step, id, document.children(id)),
            Axis::Descendant => self.passing_within(step, id, document.descendants(id)),
            Axis::DescendantOrSelf => self.passing_within(step, id, id..document.end(id)),
            Axis::FollowingSibling | Axis::PrecedingSibling => {
                let Some(parent) = parent else { return self.passing(step, std::iter::empty()) };
                let family = self.passing_within(step, parent, document.children(parent))?;
                Ok(family.slice(if step.axis == Axis::PrecedingSibling {
                    0..before(&family, id)
                } else {
                    before(&family, id + 1)..family.len()
                }))
            }
        }
    }

    /// Looks no further back than a first predicate such as `[1]` needs.
    fn without_ancestors(&mut self, step: &Step, earlier: &NodeSet, id: NodeId) -> Evaluated<NodeSet> {
        let wanted = if let Some(Expr::Number(position)) = step.predicates.first() {
            *position as usize
        } else {
            usize::MAX
        };
        let mut nodes: Vec<_> = earlier
            .iter()
            .rev()
            .copied()
            .filter(|node| self.document.end(node.id) <= id)
            .take(wanted)
            .collect();
        self.steps.spend(nodes.len())?;
        nodes.reverse();
        Ok(NodeSet::in_order(nodes))
    }

    fn passing_within(
        &mut self,
        step: &'a Step,
        within: NodeId,
        candidates: impl Iterator<Item = NodeId>,
    ) -> Evaluated<NodeSet> {
        let work_out = |this: &mut Self| this.passing(step, candidates.map(Node::of));
        if self.document.descendants(within).len() < WORTH_REMEMBERING {
            work_out(self)
        } else {
            self.remembered(address(step), within, work_out)
        }
    }

    fn passing(&mut self, step: &'a Step, candidates: impl Iterator<Item = Node>) -> Evaluated<NodeSet> {
        let mut nodes = Vec::new();
        'candidates: for node in candidates {
            self.steps.spend(1)?;
            if !self.passes_test(step, node) {
                continue;
            }
            for condition in &step.conditions {
                if !self.value(condition, Context { node, position: 1, size: 1 })?.is_true() {
                    continue 'candidates;
                }
            }
            nodes.push(node);
        }
        Ok(NodeSet::in_order(nodes))
    }

    /// As in a browser, a name in an HTML page matches HTML elements only, in any letter case.
    fn passes_test(&self, step: &Step, node: Node) -> bool {
        let document = self.document;
        if let Some((name, _)) = node.as_attribute(document) {
            return match &step.test {
                Test::Node => true,
                _ if step.axis != Axis::Attribute => false,
                Test::Name(lower, written) => {
                    name == &**if document.is_html(node.id) { lower } else { written }
                }
                Test::Prefix(prefix) => name.starts_with(prefix),
                _ => false,
            };
        }
        let name = document.name(node.id);
        match (&step.test, document.kind(node.id)) {
            (Test::Node, _) | (Test::Text, Kind::Text) | (Test::Comment, Kind::Comment) => true,
            (Test::Name(lower, _), Kind::Element(Space::Html)) => name == lower,
            (Test::Name(_, written), Kind::Element(Space::Xml)) => name == written,
            (Test::Prefix(prefix), Kind::Element(_)) => name.starts_with(prefix),
            (Test::Instruction(target), Kind::Instruction) => {
                target.as_ref().is_none_or(|target| **name == **target)
            }
            _ => false,
        }
    }
}
