//! Finds where HTML's tokens begin and end, a run of bytes at a time.
//!
//! html5ever's tokenizer reads tags by the character, which is half the cost of a parse. This gives
//! the same tokens as ranges of the source; `tests.rs` holds the two to the same tree.

use memchr::{memchr, memchr2, memmem};
use trowel_model::limits;

use crate::PageError;
use crate::document::{Attribute, Span};

pub enum Token<'a> {
    Text(&'a str),
    /// Its attributes are in [`Scanner::attributes`], as ranges of `source`.
    Tag {
        name: &'a str,
        is_end: bool,
        self_closing: bool,
        source: &'a str,
    },
    Comment(&'a str),
    /// From `<!` to `>`.
    Doctype(&'a str),
    Cdata(&'a str),
}

pub struct Scanner<'a> {
    rest: &'a str,
    pub attributes: Vec<Attribute>,
}

const SPACE: u8 = 1;
const SLASH: u8 = 2;
const CLOSE: u8 = 4;
const EQUALS: u8 = 8;
const ENDS_NAME: u8 = SPACE | SLASH | CLOSE;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    (classes[0x09], classes[0x0a], classes[0x0c], classes[0x0d], classes[0x20]) =
        (SPACE, SPACE, SPACE, SPACE, SPACE);
    (classes[b'/' as usize], classes[b'>' as usize], classes[b'=' as usize]) = (SLASH, CLOSE, EQUALS);
    classes
};

/// The first position from `from` whose byte is in one of the classes, or with `wanted` false, in none.
#[inline]
fn seek(bytes: &[u8], from: usize, classes: u8, wanted: bool) -> Option<usize> {
    let found =
        bytes.get(from..)?.iter().position(|&byte| (CLASSES[usize::from(byte)] & classes != 0) == wanted)?;
    Some(from + found)
}

/// Whether `bytes` start with `opening` and a whole tag name.
fn starts_with_tag(bytes: &[u8], opening: &[u8], name: &str) -> bool {
    let after_name = bytes.strip_prefix(opening).and_then(|rest| rest.split_at_checked(name.len()));
    after_name.is_some_and(|(found, rest)| {
        found.eq_ignore_ascii_case(name.as_bytes())
            && seek(&rest[..rest.len().min(1)], 0, ENDS_NAME, true).is_some()
    })
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { rest: source, attributes: Vec::new() }
    }

    #[inline]
    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    /// Takes the text from `skip` up to `terminator` or the end, and passes over the terminator.
    fn take_until(&mut self, skip: usize, terminator: &str) -> &'a str {
        let inner = &self.rest[skip..];
        let taken;
        (taken, self.rest) = inner.split_once(terminator).unwrap_or((inner, ""));
        taken
    }

    #[inline]
    pub fn next(&mut self, in_foreign_content: impl Fn() -> bool) -> Result<Option<Token<'a>>, PageError> {
        Ok(Some(match self.rest.as_bytes() {
            [] => return Ok(None),
            [b'<', letter, ..] if letter.is_ascii_alphabetic() => return self.tag(false),
            [b'<', b'/', letter, ..] if letter.is_ascii_alphabetic() => return self.tag(true),
            [b'<', b'/', b'>', ..] => Token::Text(&self.take(3)[..0]),
            [b'<', b'!', b'-', b'-', ..] => Token::Comment(self.comment()),
            [b'<', b'!', rest @ ..]
                if rest.get(..7).is_some_and(|word| word.eq_ignore_ascii_case(b"doctype")) =>
            {
                Token::Doctype(self.take(memchr(b'>', rest).map_or(self.rest.len(), |at| at + 3)))
            }
            [b'<', b'!', rest @ ..] if rest.starts_with(b"[CDATA[") && in_foreign_content() => {
                Token::Cdata(self.take_until(9, "]]>"))
            }
            [b'<', b'!', ..] | [b'<', b'/', _, ..] => Token::Comment(self.take_until(2, ">")),
            [b'<', b'?', ..] => Token::Comment(self.take_until(1, ">")),
            [_, rest @ ..] => Token::Text(self.take(1 + memchr(b'<', rest).unwrap_or(rest.len()))),
        }))
    }

    /// A tag that the input ends in is dropped.
    #[inline]
    fn tag(&mut self, is_end: bool) -> Result<Option<Token<'a>>, PageError> {
        let name_start = 1 + usize::from(is_end);
        let found = seek(self.rest.as_bytes(), name_start, ENDS_NAME, true)
            .and_then(|at| Some((at, self.read_attributes(at)?)));
        if self.attributes.len() > limits::TAG_ATTRIBUTES {
            return Err(PageError::TooManyAttributes);
        }
        Ok(found.map(|(name_end, (length, self_closing))| {
            let source = self.take(length);
            Token::Tag { name: &source[name_start..name_end], is_end, self_closing, source }
        }))
    }

    /// Gives the tag's length, and whether it ends in `/>`.
    #[inline]
    fn read_attributes(&mut self, mut at: usize) -> Option<(usize, bool)> {
        let bytes = self.rest.as_bytes();
        self.attributes.clear();
        while self.attributes.len() <= limits::TAG_ATTRIBUTES {
            let start = seek(bytes, at, SPACE | SLASH, false)?;
            if bytes[start] == b'>' {
                return Some((start + 1, start > at && bytes[start - 1] == b'/'));
            }
            at = seek(bytes, start + 1, ENDS_NAME | EQUALS, true)?;
            let (name, mut value) = (Span::new(start, at), Span::new(at, at));
            let sign = seek(bytes, at, SPACE, false)?;
            if bytes[sign] == b'=' {
                let start = seek(bytes, sign + 1, SPACE, false)?;
                if let quote @ (b'"' | b'\'') = bytes[start] {
                    at = start + 2 + memchr(quote, &bytes[start + 1..])?;
                    value = Span::new(start + 1, at - 1);
                } else {
                    at = seek(bytes, start, SPACE | CLOSE, true)?;
                    value = Span::new(start, at);
                }
            }
            self.attributes.push(Attribute { name, value });
        }
        None
    }

    fn comment(&mut self) -> &'a str {
        let inner = &self.rest[4..];
        if let Some(rest) = inner.strip_prefix('>').or_else(|| inner.strip_prefix("->")) {
            self.rest = rest;
            return "";
        }
        let without =
            |text: &'a str, endings: &[&str]| endings.iter().find_map(|ending| text.strip_suffix(ending));
        let closed = memchr::memchr_iter(b'>', inner.as_bytes())
            .find_map(|at| Some((without(&inner[..at], &["--", "--!"])?, &inner[at + 1..])));
        let text;
        (text, self.rest) =
            closed.unwrap_or_else(|| (without(inner, &["--!", "--", "-"]).unwrap_or(inner), ""));
        text
    }

    /// The text up to the end tag of `name`.
    pub fn raw_text(&mut self, name: &str) -> &'a str {
        let bytes = self.rest.as_bytes();
        let end = memmem::find_iter(bytes, "</").find(|&at| starts_with_tag(&bytes[at..], b"</", name));
        self.take(end.unwrap_or(bytes.len()))
    }

    /// As [`Self::raw_text`], but within `<!--` … `-->` a `<script>` hides the next end tag.
    pub fn script_text(&mut self) -> &'a str {
        let bytes = self.rest.as_bytes();
        let (mut from, mut in_comment, mut in_inner_script) = (0, false, false);
        while let Some(found) =
            if in_comment { memchr2(b'<', b'>', &bytes[from..]) } else { memchr(b'<', &bytes[from..]) }
        {
            let (before, here) = bytes.split_at(from + found);
            if here[0] == b'>' && before.ends_with(b"--") {
                (in_comment, in_inner_script) = (false, false);
            } else if starts_with_tag(here, b"</", "script") && !std::mem::take(&mut in_inner_script) {
                return self.take(before.len());
            } else if in_comment {
                in_inner_script |= starts_with_tag(here, b"<", "script");
            } else {
                in_comment = here.starts_with(b"<!--");
            }
            from += found + 1;
        }
        self.remainder()
    }

    pub fn remainder(&mut self) -> &'a str {
        std::mem::take(&mut self.rest)
    }
}
