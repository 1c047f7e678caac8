//! Feeds the scanner's tokens to html5ever's tree builder.

use std::borrow::Cow;

use encoding_rs::Encoding;
use html5ever::interface::TreeSink;
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{self, BufferQueue, Tag, TagKind, TokenSink, TokenSinkResult, Tokenizer};
use html5ever::tree_builder::TreeBuilder;
use html5ever::{LocalName, QualName, local_name, ns};
use memchr::memchr3;
use rustc_hash::FxHashSet;
use trowel_model::limits;

use super::scanner::{Scanner, Token};
use super::sink::{Handle, Sink, stand_in, tree_builder};
use crate::PageError;
use crate::document::{Attribute, Document, Span};

pub enum Parsed {
    /// With whether a `<meta>` confirmed the encoding.
    Whole(Document, bool),
    /// A `<meta>` named this other encoding.
    Relabelled(&'static Encoding),
}

pub fn parse_html(text: &str) -> Result<Document, PageError> {
    let mut parser = Parser::new(text);
    while parser.advance()? {}
    parser.finish()
}

/// Parses text that was decoded as `assumed`, and stops if the page says otherwise.
pub fn parse_html_until_label(text: &str, assumed: &'static Encoding) -> Result<Parsed, PageError> {
    let mut parser = Parser::new(text);
    while parser.advance()? {
        if let Some(other) = parser.declared.filter(|&declared| declared != assumed) {
            return Ok(Parsed::Relabelled(other));
        }
    }
    let is_confirmed = parser.declared.is_some();
    Ok(Parsed::Whole(parser.finish()?, is_confirmed))
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    tree: TreeBuilder<Handle, Sink>,
    declared: Option<&'static Encoding>,
    /// The tree builder may look through all open elements for each token, which adds up on a deep page.
    deep_levels: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        Self { scanner: Scanner::new(text), tree: tree_builder(text.len()), declared: None, deep_levels: 0 }
    }

    fn finish(self) -> Result<Document, PageError> {
        self.send(tokenizer::EOFToken);
        self.tree.end();
        self.tree.sink.finish().finish(false)
    }

    #[inline]
    fn send(&self, token: tokenizer::Token) {
        let _only_start_tags_answer = self.tree.process_token(token, 1);
    }

    fn in_foreign_content(tree: &TreeBuilder<Handle, Sink>) -> bool {
        tree.adjusted_current_node_present_but_not_in_html_namespace()
    }

    /// Handles one token. False at the end.
    #[inline]
    fn advance(&mut self) -> Result<bool, PageError> {
        let Some(token) = self.scanner.next(|| Self::in_foreign_content(&self.tree))? else {
            return Ok(false);
        };
        match token {
            Token::Text("") => {}
            Token::Text(text) if is_plain(text) => self.send(tokenizer::CharacterTokens(text.into())),
            Token::Text(text) => self.send_text(text, true),
            Token::Cdata(text) => self.send_text(text, false),
            Token::Comment(text) => self.send(tokenizer::CommentToken((*normalized(text)).into())),
            Token::Doctype(source) => self.send_doctype(source),
            Token::Tag { name, is_end: true, self_closing, .. } => {
                self.send(tag(TagKind::EndTag, tag_name(name), self_closing, Vec::new()));
            }
            Token::Tag { name, self_closing, source, .. } => {
                self.start_tag(tag_name(name), self_closing, source)
            }
        }
        let builder = self.tree.sink.builder.borrow();
        self.deep_levels += builder.depth.saturating_sub(limits::USUAL_DEPTH);
        if self.deep_levels > limits::DEEP_LEVELS {
            return Err(PageError::TooMuchDeep);
        }
        builder.check_limits().map(|()| true)
    }

    fn send_text(&self, text: &str, has_references: bool) {
        for (index, part) in text.split('\0').enumerate() {
            if index > 0 {
                self.send(tokenizer::NullCharacterToken);
            }
            let part = if has_references { htmlize::unescape(normalized(part)) } else { normalized(part) };
            if !part.is_empty() {
                self.send(tokenizer::CharacterTokens((*part).into()));
            }
        }
    }

    /// There is about one in a page, so html5ever's own tokenizer reads it.
    fn send_doctype(&self, source: &str) {
        struct Forward<'p, 'a>(&'p Parser<'a>);
        impl TokenSink for Forward<'_, '_> {
            type Handle = ();
            fn process_token(&self, token: tokenizer::Token, _: u64) -> TokenSinkResult<()> {
                if matches!(token, tokenizer::DoctypeToken(_)) {
                    self.0.send(token);
                }
                TokenSinkResult::Continue
            }
        }
        let (tokenizer, input) = (Tokenizer::new(Forward(self), Default::default()), BufferQueue::default());
        input.push_back(source.into());
        let _done = tokenizer.feed(&input);
        tokenizer.end();
    }

    /// Attributes go straight into the arena, unless the tree builder has to see them.
    #[inline]
    fn start_tag(&mut self, name: LocalName, self_closing: bool, source: &str) {
        let stored = self.store_attributes(source);
        let shown = if stored.start == stored.end {
            Vec::new()
        } else if tree_builder_reads_attributes(&name) || Self::in_foreign_content(&self.tree) {
            self.take_back(stored)
        } else if name == local_name!("a") {
            stand_in(stored)
        } else {
            Vec::new()
        };
        let attach_after = shown.is_empty() && stored.start != stored.end;
        let sink = &self.tree.sink;
        sink.newest.set(None);
        let answer = self.tree.process_token(tag(TagKind::StartTag, name.clone(), self_closing, shown), 1);
        // Implied elements are made first, so the tag's own is the newest, unless the tag was ignored.
        let Some(element) = sink.newest.get() else { return };
        if attach_after && *sink.builder.borrow().name(element).0 == name {
            sink.builder.borrow_mut().set_attributes(element, stored);
        }
        match answer {
            TokenSinkResult::RawData(RawKind::Rcdata) => {
                let text = htmlize::unescape(normalized(self.scanner.raw_text(&name)));
                self.send(tokenizer::CharacterTokens((*text).into()));
            }
            TokenSinkResult::RawData(kind) => {
                let text = if kind == RawKind::Rawtext {
                    self.scanner.raw_text(&name)
                } else {
                    self.scanner.script_text()
                };
                sink.builder.borrow_mut().insert_text(element, None, &normalized(text));
            }
            TokenSinkResult::Plaintext => {
                let text = normalized(self.scanner.remainder());
                self.send(tokenizer::CharacterTokens((*text).into()));
            }
            TokenSinkResult::EncodingIndicator(label) => {
                self.declared = self.declared.or(declared_encoding(&label))
            }
            TokenSinkResult::Continue | TokenSinkResult::Script(_) => {}
        }
    }

    #[inline]
    fn store_attributes(&mut self, source: &str) -> Span {
        let found = &mut self.scanner.attributes;
        if found.is_empty() {
            return Span::default();
        }
        drop_repeated(found, source);
        let mut builder = self.tree.sink.builder.borrow_mut();
        let (first, offset) = (builder.attributes.len(), builder.store(source).start);
        let moved = |span: Span| Span { start: span.start + offset, end: span.end + offset };
        let all_plain = is_plain(source);
        for attribute in found.iter() {
            let (mut name, mut value) = (moved(attribute.name), moved(attribute.value));
            builder.strings[name.range()].make_ascii_lowercase();
            if !all_plain {
                if source[attribute.name.range()].contains('\0') {
                    name = builder.store(&normalized(&source[attribute.name.range()]).to_ascii_lowercase());
                }
                if let Cow::Owned(text) =
                    htmlize::unescape_attribute(normalized(&source[attribute.value.range()]))
                {
                    value = builder.store(&text);
                }
            }
            builder.attributes.push(Attribute { name, value });
        }
        Span::new(first, builder.attributes.len())
    }

    /// Takes the newest attributes out of the arena again, in the tree builder's form.
    fn take_back(&self, stored: Span) -> Vec<html5ever::Attribute> {
        let builder = &mut *self.tree.sink.builder.borrow_mut();
        let convert = |Attribute { name, value }| html5ever::Attribute {
            name: QualName::new(None, ns!(), builder.strings[name.range()].into()),
            value: builder.strings[value.range()].into(),
        };
        builder.attributes.drain(stored.range()).map(convert).collect()
    }
}

#[inline]
fn tag(
    kind: TagKind,
    name: LocalName,
    self_closing: bool,
    attrs: Vec<html5ever::Attribute>,
) -> tokenizer::Token {
    tokenizer::TagToken(Tag { kind, name, self_closing, attrs, had_duplicate_attributes: false })
}

#[inline]
fn tag_name(written: &str) -> LocalName {
    match written.bytes().any(|byte| byte.is_ascii_uppercase() || byte == 0) {
        true => normalized(written).to_ascii_lowercase().into(),
        false => written.into(),
    }
}

/// The tags whose attributes the tree builder acts on, merges, renames or compares between copies.
/// It never compares an `<a>`: a new one closes the last.
#[rustfmt::skip]
fn tree_builder_reads_attributes(name: &LocalName) -> bool {
    matches!(*name,
        local_name!("html") | local_name!("body") | local_name!("meta") | local_name!("input") | local_name!("image")
        | local_name!("svg") | local_name!("math") | local_name!("b") | local_name!("big") | local_name!("code")
        | local_name!("em") | local_name!("font") | local_name!("i") | local_name!("nobr") | local_name!("s")
        | local_name!("small") | local_name!("strike") | local_name!("strong") | local_name!("tt") | local_name!("u"))
}

/// Of attributes with one name, the first counts.
#[inline]
fn drop_repeated(attributes: &mut Vec<Attribute>, source: &str) {
    let name = |attribute: &Attribute| &source.as_bytes()[attribute.name.range()];
    let repeats = |(index, attribute)| {
        attributes[..index].iter().any(|earlier| name(earlier).eq_ignore_ascii_case(name(attribute)))
    };
    if attributes.len() > 32 || attributes.iter().enumerate().any(repeats) {
        let mut seen = FxHashSet::default();
        attributes.retain(|attribute| seen.insert(name(attribute).to_ascii_lowercase()));
    }
}

#[inline]
fn is_plain(text: &str) -> bool {
    memchr3(b'&', b'\r', 0, text.as_bytes()).is_none()
}

/// With line ends as `\n`, and NUL replaced.
#[inline]
pub(super) fn normalized(text: &str) -> Cow<'_, str> {
    let mut positions = memchr::memchr2_iter(b'\r', 0, text.as_bytes()).peekable();
    if positions.peek().is_none() {
        return text.into();
    }
    let (mut clean, mut from) = (String::with_capacity(text.len()), 0);
    for at in positions {
        clean.push_str(&text[from..at]);
        match text.as_bytes()[at..] {
            [0, ..] => clean.push(char::REPLACEMENT_CHARACTER),
            [_, b'\n', ..] => {}
            _ => clean.push('\n'),
        }
        from = at + 1;
    }
    (clean + &text[from..]).into()
}

/// A page that could be read as ASCII is not UTF-16, whatever it says.
pub(super) fn declared_encoding(label: &str) -> Option<&'static Encoding> {
    let encoding = Encoding::for_label_no_replacement(label.as_bytes())?.output_encoding();
    Some(if encoding == encoding_rs::X_USER_DEFINED { encoding_rs::WINDOWS_1252 } else { encoding })
}
