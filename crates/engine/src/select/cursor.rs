//! A place in a selector that is being read.

use super::SyntaxError;

pub type Parsed<T> = Result<T, SyntaxError>;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub source: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, at: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        self.at += if found { text.len() } else { 0 };
        found
    }

    pub fn skip_space(&mut self) {
        self.at = self.source.len() - self.rest().trim_ascii_start().len();
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        self.skip_space();
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("“{text}”"))) }
    }

    pub fn expect_end(&mut self) -> Parsed<()> {
        self.skip_space();
        self.peek().map_or(Ok(()), |_| Err(self.unexpected("the end")))
    }

    pub fn error(&self, at: usize, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(self.source, at, message)
    }

    pub fn unexpected(&self, wanted: &str) -> SyntaxError {
        let found = self.peek().map_or("the end".into(), |c| format!("“{c}”"));
        self.error(self.at, format!("expected {wanted} but found {found}"))
    }

    pub fn unclosed_quote(&self, at: usize) -> SyntaxError {
        self.error(at, "this quote is never closed")
    }
}
