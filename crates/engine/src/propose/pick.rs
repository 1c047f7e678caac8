//! What a click on an element of the preview means.

use trowel_model::{Action, DataType, Pick, PickRequest, Picked, Rule, tree, unused_key};

use super::groups::{groups, places};
use super::handles::identifier;
use super::{classes, fields, is_within, naming, synthesis, upwards};
use crate::document::{Document, NodeId, ROOT};
use crate::page::{Body, Page};
use crate::{Program, compile_draft};

/// Nothing, if the page has no such element.
pub fn pick(page: &Page, request: &PickRequest) -> Option<Picked> {
    let Body::Markup(document) = &page.body else { return None };
    let picker =
        Picker { page, document, actions: &request.actions, program: compile_draft(&request.actions).0 };
    let is_element = |node: &NodeId| document.descendants(ROOT).contains(node) && document.is_element(*node);
    match &request.pick {
        Pick::Field { node, as_text, replaces } if is_element(node) => {
            Some(picker.field(*node, *as_text, *replaces))
        }
        Pick::List { node, as_text, replaces } if is_element(node) => picker.list(*node, *as_text, *replaces),
        Pick::Items { list, included, excluded } if included.iter().chain(excluded).all(is_element) => {
            picker.items(*list, included, excluded)
        }
        _ => None,
    }
}

struct Picker<'a> {
    page: &'a Page,
    document: &'a Document,
    actions: &'a [Action],
    program: Program,
}

impl Picker<'_> {
    fn matches(&self, action: &Action) -> Vec<(NodeId, usize)> {
        self.program
            .inspect(self.page, Some(action.id))
            .1
            .highlights
            .iter()
            .map(|highlight| (highlight.node, highlight.row))
            .collect()
    }

    fn nodes(&self, action: &Action) -> Vec<NodeId> {
        self.matches(action).into_iter().map(|(node, _)| node).collect()
    }

    /// The actions that a new one will stand beside.
    fn siblings(&self, parent: Option<i64>, replaces: Option<i64>) -> Vec<Action> {
        tree::children(self.actions, parent)
            .iter()
            .filter(|action| Some(action.id) != replaces)
            .cloned()
            .collect()
    }

    /// The innermost list with an item around the node, with that item and all the others.
    fn enclosing_list(&self, node: NodeId) -> Option<(&Action, NodeId, Vec<NodeId>)> {
        let takes_fields = |action: &&Action| {
            action.rule.data_type == Some(DataType::Array)
                && action.child.iter().all(|child| child.key().is_some() || child.takes_children())
        };
        let lists = tree::walk(self.actions).map(|visit| visit.action).filter(takes_fields);
        let around = lists.filter_map(|list| {
            let items = self.nodes(list);
            // A list of texts keeps its items as they are.
            let item = items.iter().copied().rfind(|&item| {
                is_within(self.document, node, item) && (item != node || !list.child.is_empty())
            })?;
            Some((list, item, items))
        });
        around.max_by_key(|(_, item, _)| *item)
    }

    fn field(&self, node: NodeId, as_text: bool, replaces: Option<i64>) -> Picked {
        let document = self.document;
        let list = self.enclosing_list(node);
        let (parent, scope) = list.as_ref().map_or((None, ROOT), |(list, item, _)| (Some(list.id), *item));
        let siblings = self.siblings(parent, replaces);
        let mut rule = naming::rule_for(document, node, scope, as_text);
        let reads_it = |action: &Action| {
            let is_alike = action.child.is_empty()
                && (action.rule.data_type == Some(DataType::Url)) == (rule.data_type == Some(DataType::Url));
            is_alike
                .then(|| self.matches(action))?
                .into_iter()
                .find(|(found, _)| *found == node)
                .map(|(_, row)| (action.id, row))
        };
        if let Some((action, row)) = siblings.iter().filter(|_| replaces.is_none()).find_map(reads_it) {
            return Picked::Known { action, row };
        }
        let others = list
            .map(|(_, item, items)| fields::counterparts(document, &items, item, node))
            .unwrap_or_default();
        rule.selector = synthesis::for_field(document, scope, node, &others);
        rule.data_key = unused_key(&siblings, &rule.data_key);
        let describe = |node| {
            (
                node,
                [identifier(document.name(node))]
                    .into_iter()
                    .chain(classes(document, node).take(1).map(Into::into))
                    .collect::<Vec<_>>()
                    .join("."),
            )
        };
        let mut path: Vec<_> = upwards(document, node)
            .take_while(|&above| above != scope && document.tag(above) != "body")
            .map(describe)
            .collect();
        path.reverse();
        Picked::Field {
            parent,
            rule: rule.into(),
            path,
            first_child: document.children(node).find(|&child| document.is_element(child)),
            alike: self.repeated_around(node, scope).map_or(0, |(_, items)| items.len()),
            is_link: document.tag(node) == "a",
        }
    }

    /// The item of the likeliest list within `scope` that the node is part of, and all of its items.
    fn repeated_around(&self, node: NodeId, scope: NodeId) -> Option<(NodeId, Vec<NodeId>)> {
        let around = |items: Vec<NodeId>| {
            Some((items.iter().copied().find(|&item| is_within(self.document, node, item))?, items))
        };
        groups(self.document, scope, 2).into_iter().find_map(|group| around(group.items))
    }

    fn list(&self, node: NodeId, as_text: bool, replaces: Option<i64>) -> Option<Picked> {
        let document = self.document;
        let outer = self.enclosing_list(node);
        let (parent, scope) = outer.map_or((None, ROOT), |(list, item, _)| (Some(list.id), item));
        let (item, items) = self.repeated_around(node, scope)?;
        let siblings = self.siblings(parent, replaces);
        let mut field = naming::rule_for(document, node, item, as_text);
        let is_plain =
            node == item && field.data_type == Some(DataType::CleanText) && field.modifiers.is_empty();
        field.selector =
            synthesis::for_field(document, item, node, &fields::counterparts(document, &items, item, node));
        let rule = Rule {
            selector: synthesis::for_list(document, &[scope], &[item], &[], &items),
            data_key: unused_key(&siblings, &naming::list_key(document, item)),
            data_type: Some(DataType::Array),
            ..Rule::default()
        };
        let child = if is_plain { Vec::new() } else { vec![Action { order_index: 1, ..Action::new(field) }] };
        Some(Picked::List { parent, action: Action { child, ..Action::new(rule) }.into() })
    }

    /// A click anywhere in an item stands for the item, and one elsewhere for the element that is most like the items.
    fn items(&self, list: i64, included: &[NodeId], excluded: &[NodeId]) -> Option<Picked> {
        let document = self.document;
        let visit = tree::find(self.actions, list)?;
        let current = self.nodes(visit.action);
        let example = current.first().or(included.first()).copied()?;
        let shape: Vec<_> = places(document, example).take(200).map(|slot| slot.key).collect();
        let likeness = |node: NodeId| {
            let shared = classes(document, node)
                .filter(|class| classes(document, example).any(|other| other == *class))
                .count();
            let depth = |node| document.ancestors(node).count();
            let same_places =
                places(document, node).take(200).filter(|slot| shape.contains(&slot.key)).count();
            (
                shared,
                same_places,
                document.name(node) == document.name(example),
                std::cmp::Reverse(depth(node).abs_diff(depth(example))),
            )
        };
        let as_item = |&node: &NodeId| {
            upwards(document, node)
                .filter(|&above| above == example || !is_within(document, example, above))
                .max_by_key(|&above| likeness(above))
        };
        let (mut included, excluded): (Vec<_>, Vec<_>) =
            (included.iter().filter_map(as_item).collect(), excluded.iter().filter_map(as_item).collect());
        included.retain(|node| !excluded.contains(node));
        included.splice(..0, current.iter().copied().find(|node| !excluded.contains(node)));
        let outer = tree::path(self.actions, list)
            .into_iter()
            .rev()
            .skip(1)
            .find(|action| action.rule.action == trowel_model::ActionKind::Get);
        let scopes = outer.map_or(vec![ROOT], |outer| self.nodes(outer));
        Some(Picked::Selector(synthesis::for_list(document, &scopes, &included, &excluded, &current)))
            .filter(|_| !included.is_empty())
    }
}
