//! Writes nodes as the DOM's `innerHTML` does.

use super::{Document, Kind, NodeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Open(NodeId),
    /// Only elements have one.
    Close(NodeId),
}

impl Document {
    /// Walks a node's contents, and those of the templates among them, without recursion.
    pub fn edges(&self, id: NodeId) -> impl Iterator<Item = Edge> {
        let first = |node| self.children(self.contents(node)).next();
        let mut open = Vec::new();
        let mut next = first(id);
        std::iter::from_fn(move || {
            let Some(node) = next else {
                let closed = open.pop()?;
                next = self.next_sibling(closed);
                return Some(Edge::Close(closed));
            };
            next = if self.is_element(node) {
                open.push(node);
                first(node)
            } else {
                self.next_sibling(node)
            };
            Some(Edge::Open(node))
        })
    }

    pub fn inner_html(&self, id: NodeId) -> String {
        let mut html = String::new();
        for edge in self.edges(id) {
            match edge {
                Edge::Open(node) => self.write_opening(node, &mut html),
                Edge::Close(node) if is_void(self.tag(node)) => {}
                Edge::Close(node) => html.extend(["</", self.name(node), ">"]),
            }
        }
        html
    }

    fn write_opening(&self, node: NodeId, html: &mut String) {
        match self.kind(node) {
            Kind::Element(_) => {
                html.extend(["<", self.name(node)]);
                for (name, value) in self.attributes(node) {
                    html.extend([" ", name, "=\""]);
                    escape(value, true, html);
                    html.push('"');
                }
                html.push('>');
            }
            Kind::Text if self.parent(node).is_some_and(|parent| is_raw_text(self.tag(parent))) => {
                html.push_str(self.text(node))
            }
            Kind::Text => escape(self.text(node), false, html),
            Kind::Comment => html.extend(["<!--", self.text(node), "-->"]),
            Kind::Instruction => html.extend(["<?", self.name(node), " ", self.text(node), "?>"]),
            Kind::Doctype => html.extend(["<!DOCTYPE ", self.name(node), ">"]),
            Kind::Root => {}
        }
    }
}

pub fn escape(text: &str, in_attribute: bool, html: &mut String) {
    for c in text.chars() {
        match c {
            '&' => html.push_str("&amp;"),
            '<' => html.push_str("&lt;"),
            '>' => html.push_str("&gt;"),
            '\u{a0}' => html.push_str("&nbsp;"),
            '"' if in_attribute => html.push_str("&quot;"),
            c => html.push(c),
        }
    }
}

pub fn is_void(tag: &str) -> bool {
    const VOID: [&str; 18] = [
        "area", "base", "basefont", "bgsound", "br", "col", "embed", "frame", "hr", "img", "input", "keygen",
        "link", "meta", "param", "source", "track", "wbr",
    ];
    VOID.contains(&tag)
}

fn is_raw_text(tag: &str) -> bool {
    matches!(tag, "script" | "style" | "xmp" | "iframe" | "noembed" | "noframes" | "plaintext")
}
