//! Copies an XML document into the arena, with names as they are written.

use trowel_model::limits;
use xmloxide::parser::{ParseOptions, parse_str_with_options};
use xmloxide::tree::NodeKind;

use crate::PageError;
use crate::document::{Builder, Document, Kind, ROOT, Space};

pub fn parse_xml(text: &str) -> Result<Document, PageError> {
    let options = ParseOptions::default()
        .max_depth(limits::XML_DEPTH as u32)
        .max_attributes(limits::TAG_ATTRIBUTES as u32)
        .max_text_length(limits::PAGE_BYTES)
        .max_entity_expansions(limits::PAGE_NODES as u32);
    let xml = parse_str_with_options(text.trim_start(), &options)
        .map_err(|error| PageError::Xml(error.to_string()))?;
    let written = |prefix: &Option<String>, name: &str| {
        prefix.as_ref().map_or(name.into(), |prefix| format!("{prefix}:{name}"))
    };
    let mut builder = Builder::new(text.len());
    let mut pending = vec![(xml.first_child(xml.root()), ROOT)];
    while let Some((next, parent)) = pending.pop() {
        let Some(node) = next else { continue };
        pending.push((xml.next_sibling(node), parent));
        let (kind, name, data) = match &xml.node(node).kind {
            NodeKind::Element { name, prefix, attributes, .. } => {
                let pairs = attributes.iter().map(|at| (written(&at.prefix, &at.name), &at.value));
                (Kind::Element(Space::Xml), written(prefix, name), builder.store_attributes(pairs))
            }
            NodeKind::Comment { content } => (Kind::Comment, String::new(), builder.store(content)),
            NodeKind::ProcessingInstruction { target, data } => {
                (Kind::Instruction, target.clone(), builder.store(data.as_deref().unwrap_or_default()))
            }
            NodeKind::Text { content } | NodeKind::CData { content } => {
                builder.insert_text(parent, None, content);
                continue;
            }
            NodeKind::EntityRef { .. } => {
                pending.push((xml.first_child(node), parent));
                continue;
            }
            NodeKind::Document | NodeKind::DocumentType { .. } => continue,
        };
        let copy = builder.create(kind, name.into(), data);
        builder.insert(parent, None, copy);
        pending.push((xml.first_child(node), copy));
    }
    builder.finish(true)
}
