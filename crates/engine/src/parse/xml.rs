//! Reads XML into the arena, with names as they are written.
//!
//! Tags must nest. The slips that feeds are full of, such as a bare `&`, `&nbsp;` or an undeclared
//! prefix, are let through.

use encoding_rs::Encoding;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use trowel_model::limits;

use crate::PageError;
use crate::document::{Builder, Document, Kind, ROOT, Space, Span};

/// What comes before the content of something that starts as XML.
#[derive(Default)]
pub struct Prolog {
    pub encoding: Option<&'static Encoding>,
    pub is_declared: bool,
    pub root: String,
}

pub fn prolog(text: &str) -> Prolog {
    let (mut reader, mut prolog) = (Reader::from_str(text), Prolog::default());
    loop {
        match reader.read_event() {
            Ok(Event::Decl(declaration)) => {
                let label = declaration.encoding().and_then(Result::ok);
                prolog.encoding = label.and_then(|label| super::html::declared_encoding(&label));
                prolog.is_declared = true;
            }
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                return Prolog { root: tag.name().0.to_ascii_lowercase(), ..prolog };
            }
            Ok(Event::DocType(name))
                if name.get(..4).is_some_and(|name| name.eq_ignore_ascii_case("html")) =>
            {
                return Prolog { root: "html".into(), ..prolog };
            }
            Ok(Event::Eof) | Err(_) => return prolog,
            Ok(_) => {}
        }
    }
}

pub fn parse_xml(text: &str) -> Result<Document, PageError> {
    let text = super::html::normalized(text);
    let mut reader = Reader::from_str(&text);
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().expand_empty_elements = true;
    let malformed = |at: u64, why: &dyn ToString| {
        let line = 1 + text.bytes().take(at as usize).filter(|&byte| byte == b'\n').count();
        PageError::Xml(format!("{}, on line {line}", why.to_string()))
    };
    let (mut builder, mut parent) = (Builder::new(text.len()), ROOT);
    loop {
        builder.check_limits()?;
        let event = reader.read_event().map_err(|error| malformed(reader.error_position(), &error))?;
        let leaf = match event {
            Event::Start(tag) => {
                let attributes = store_attributes(&mut builder, &tag)?;
                let element = builder.create(Kind::Element(Space::Xml), tag.name().0.into(), attributes);
                builder.insert(parent, None, element);
                parent = element;
                None
            }
            Event::End(_) => {
                parent = builder.parent(parent).unwrap_or(ROOT);
                None
            }
            Event::Comment(comment) => Some(builder.create_leaf(Kind::Comment, "", &comment)),
            Event::PI(instruction) => Some(builder.create_leaf(
                Kind::Instruction,
                instruction.target(),
                instruction.content().trim_start(),
            )),
            Event::Eof if parent == ROOT => return builder.finish(true),
            Event::Eof => {
                return Err(malformed(
                    reader.buffer_position(),
                    &format!("it ends inside <{}>", builder.name(parent).0),
                ));
            }
            other => {
                let content = match &other {
                    Event::Text(text) if parent != ROOT => (&**text).into(),
                    Event::CData(text) => (&**text).into(),
                    Event::GeneralRef(name) => htmlize::unescape(format!("&{};", &**name)),
                    _ => continue,
                };
                builder.insert_text(parent, None, &content);
                None
            }
        };
        if let Some(leaf) = leaf {
            builder.insert(parent, None, leaf);
        }
    }
}

fn store_attributes(builder: &mut Builder, tag: &BytesStart) -> Result<Span, PageError> {
    let mut attributes = tag.html_attributes();
    let pairs = attributes
        .with_checks(false)
        .map_while(Result::ok)
        .map(|attribute| (attribute.key.0, htmlize::unescape_attribute(attribute.value)));
    let stored = builder.store_attributes(pairs.take(limits::TAG_ATTRIBUTES + 1));
    if stored.range().len() > limits::TAG_ATTRIBUTES { Err(PageError::TooManyAttributes) } else { Ok(stored) }
}
