//! The pseudo-classes for forms and visibility, on a page that nobody has touched.

use html5ever::local_name;
use rustc_hash::{FxHashMap, FxHashSet};
use selectors::Element as _;

use super::element::Element;
use crate::document::{Document, NodeId, ROOT};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Header,
    Parent,
    Link,
    Visible,
    Hidden,
    Input,
    InputOfType(&'static str),
    Button,
    Enabled,
    Disabled,
    Required,
    Optional,
    Checked,
    Selected,
    /// Hovered, focused and the like.
    Never,
}

impl State {
    pub fn named(name: &str) -> Option<Self> {
        const TYPES: [&str; 8] =
            ["text", "radio", "checkbox", "file", "password", "image", "submit", "reset"];
        Some(match name {
            "header" => Self::Header,
            "parent" => Self::Parent,
            "link" | "any-link" => Self::Link,
            "visible" => Self::Visible,
            "hidden" => Self::Hidden,
            "input" => Self::Input,
            "button" => Self::Button,
            "enabled" => Self::Enabled,
            "disabled" => Self::Disabled,
            "required" => Self::Required,
            "optional" => Self::Optional,
            "checked" => Self::Checked,
            "selected" => Self::Selected,
            "hover" | "active" | "focus" | "focus-within" | "focus-visible" | "visited" | "target"
            | "animated" => Self::Never,
            _ => Self::InputOfType(TYPES.into_iter().find(|&known| known == name)?),
        })
    }

    /// `is_chosen` says whether [`chosen_controls`] has the node.
    pub fn holds(self, document: &Document, node: NodeId, is_chosen: impl FnOnce() -> bool) -> bool {
        let tag = document.tag(node);
        let has = |attribute| document.attribute(node, attribute).is_some();
        let is_field = matches!(tag, "input" | "select" | "textarea");
        let can_be_disabled = is_field || matches!(tag, "button" | "option" | "optgroup" | "fieldset");
        match self {
            Self::Header => matches!(tag, "h1" | "h2" | "h3" | "h4" | "h5" | "h6"),
            Self::Parent => !Element(document, node).is_empty(),
            Self::Link => matches!(tag, "a" | "area") && has("href"),
            Self::Visible | Self::Hidden => {
                std::iter::once(node)
                    .chain(document.ancestors(node))
                    .any(|node| is_undisplayed(document, node))
                    == (self == Self::Hidden)
            }
            Self::Input => is_field || tag == "button",
            Self::InputOfType(wanted) => has_type(document, node, wanted),
            Self::Button => tag == "button" || has_type(document, node, "button"),
            Self::Enabled | Self::Disabled => {
                can_be_disabled && is_disabled(document, node) == (self == Self::Disabled)
            }
            Self::Required => is_field && has("required"),
            Self::Optional => tag == "button" || is_field && !has("required"),
            Self::Checked => matches!(tag, "input" | "option") && is_chosen(),
            Self::Selected => tag == "option" && is_chosen(),
            Self::Never => false,
        }
    }
}

fn has_type(document: &Document, node: NodeId, wanted: &str) -> bool {
    let written = document.attribute(node, "type");
    let is = |name: &str| written.is_some_and(|written| written.eq_ignore_ascii_case(name));
    match (document.tag(node), wanted) {
        ("input", _) => is(wanted) || written.is_none() && wanted == "text",
        ("button", "submit") => !is("reset") && !is("button"),
        ("button", "reset") => is("reset"),
        _ => false,
    }
}

fn is_disabled(document: &Document, node: NodeId) -> bool {
    let is_marked = |node, tag| document.tag(node) == tag && document.attribute(node, "disabled").is_some();
    let in_first_legend = |fieldset| {
        let legend = document.children(fieldset).find(|&child| document.tag(child) == "legend");
        legend.is_some_and(|legend| document.descendants(legend).contains(&node))
    };
    document.attribute(node, "disabled").is_some()
        || match document.tag(node) {
            "option" => document.parent(node).is_some_and(|parent| is_marked(parent, "optgroup")),
            "optgroup" => false,
            _ => {
                document.ancestors(node).any(|above| is_marked(above, "fieldset") && !in_first_legend(above))
            }
        }
}

fn is_undisplayed(document: &Document, node: NodeId) -> bool {
    let display = document.attribute(node, "style").and_then(|style| {
        let mut declarations = style.rsplit(';').filter_map(|declaration| declaration.split_once(':'));
        declarations.find(|(property, _)| property.trim().eq_ignore_ascii_case("display"))
    });
    match display {
        _ if has_type(document, node, "hidden") => true,
        Some((_, value)) => {
            value.split('!').next().is_some_and(|value| value.trim().eq_ignore_ascii_case("none"))
        }
        None => {
            document.attribute(node, "hidden").is_some()
                || matches!(
                    document.tag(node),
                    "head"
                        | "script"
                        | "style"
                        | "template"
                        | "title"
                        | "meta"
                        | "link"
                        | "base"
                        | "datalist"
                )
        }
    }
}

/// The checked boxes and selected options. Of a radio group or a drop-down list only one is, and a
/// drop-down list with no marked option shows its first.
pub fn chosen_controls(document: &Document) -> FxHashSet<NodeId> {
    let has = |node, attribute| document.attribute(node, attribute).is_some();
    let enclosing = |node, tag| document.ancestors(node).find(|&above| document.tag(above) == tag);
    let mut chosen = FxHashSet::default();
    let mut groups = FxHashMap::default();
    for input in document.elements_named(ROOT, local_name!("input")).filter(|&input| has(input, "checked")) {
        match document.attribute(input, "name").filter(|name| !name.is_empty()) {
            Some(name) if has_type(document, input, "radio") => {
                _ = groups.insert((enclosing(input, "form"), name), input)
            }
            _ if has_type(document, input, "radio") || has_type(document, input, "checkbox") => {
                _ = chosen.insert(input)
            }
            _ => {}
        }
    }
    for option in document.elements_named(ROOT, local_name!("option")) {
        let shows_one = |select| {
            document.attribute(select, "size").and_then(|size| size.trim().parse().ok()).unwrap_or(1_u32) <= 1
        };
        match enclosing(option, "select").filter(|&select| !has(select, "multiple")) {
            Some(select) if has(option, "selected") => _ = groups.insert((Some(select), ""), option),
            Some(select) if shows_one(select) && !is_disabled(document, option) => {
                _ = groups.entry((Some(select), "")).or_insert(option)
            }
            None if has(option, "selected") => _ = chosen.insert(option),
            _ => {}
        }
    }
    chosen.extend(groups.into_values());
    chosen
}

pub fn speaks(document: &Document, node: NodeId, language: &str) -> bool {
    let declared = std::iter::once(node)
        .chain(document.ancestors(node))
        .find_map(|node| document.attribute(node, "lang"));
    declared.is_some_and(|declared| {
        declared
            .to_ascii_lowercase()
            .strip_prefix(language)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
    })
}
