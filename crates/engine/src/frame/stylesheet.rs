//! Replaces the addresses in CSS.

use cssparser::{ParseError, Parser, SourcePosition, Token, serialize_string};
use url::Url;

use super::{Proxy, local_address};

pub fn rewrite_stylesheet(css: &str, address: &Url, proxy: Proxy) -> String {
    rewrite(css, &|written| local_address(written, &|written| address.join(written).ok(), proxy))
}

pub(super) fn rewrite(css: &str, replace: &dyn Fn(&str) -> Option<String>) -> String {
    let mut parser = Parser::new(css);
    let mut rewriter = Rewriter { replace, css: String::with_capacity(css.len()), copied: parser.position() };
    rewriter.block(&mut parser, false);
    rewriter.css + parser.slice_from(rewriter.copied)
}

struct Rewriter<'a> {
    replace: &'a dyn Fn(&str) -> Option<String>,
    css: String,
    /// How far the source has been copied.
    copied: SourcePosition,
}

impl Rewriter<'_> {
    /// cssparser limits how deep blocks nest.
    fn block(&mut self, parser: &mut Parser, strings_are_addresses: bool) {
        let mut at_rule = String::new();
        loop {
            parser.skip_whitespace();
            let start = parser.position();
            let Ok(token) = parser.next().cloned() else { return };
            match token {
                Token::AtKeyword(name) => at_rule = name.to_ascii_lowercase(),
                Token::Semicolon => at_rule.clear(),
                _ if at_rule == "namespace" => {}
                Token::UnquotedUrl(address) => self.replace(parser, start, &address, ("url(", ")")),
                Token::QuotedString(address) if strings_are_addresses || at_rule == "import" => {
                    self.replace(parser, start, &address, ("", ""))
                }
                Token::Function(_)
                | Token::ParenthesisBlock
                | Token::CurlyBracketBlock
                | Token::SquareBracketBlock => {
                    let name = if let Token::Function(name) = token {
                        name.to_ascii_lowercase()
                    } else {
                        String::new()
                    };
                    let _unclosed_blocks_end_with_the_input = parser.parse_nested_block(|inner| {
                        self.block(inner, name == "url" || name.ends_with("image-set"));
                        Ok::<_, ParseError<()>>(())
                    });
                }
                _ => {}
            }
        }
    }

    fn replace(
        &mut self,
        parser: &Parser,
        start: SourcePosition,
        address: &str,
        (open, close): (&str, &str),
    ) {
        self.css.extend([parser.slice(self.copied..start), open]);
        let _writing_to_a_string =
            serialize_string(&(self.replace)(address).unwrap_or_else(|| "data:,".into()), &mut self.css);
        self.css.push_str(close);
        self.copied = parser.position();
    }
}
