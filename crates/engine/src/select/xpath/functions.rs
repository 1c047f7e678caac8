//! XPath 1.0's function library.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::evaluate::{Context, Evaluated, Evaluator};
use super::value::{NodeSet, Value, is_space, parse_number};
use super::{Expr, Node};
use crate::document::{Kind, ROOT, Space};

#[rustfmt::skip]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Function {
    Last, Position, Count, Id, LocalName, NamespaceUri, Name,
    String, Concat, StartsWith, Contains, SubstringBefore, SubstringAfter, Substring, StringLength, NormalizeSpace, Translate,
    Boolean, Not, True, False, Lang,
    Number, Sum, Floor, Ceiling, Round,
}

impl Function {
    /// The function, and how many arguments it takes.
    pub fn named(name: &str) -> Option<(Self, RangeInclusive<usize>)> {
        Some(match name {
            "last" => (Self::Last, 0..=0),
            "position" => (Self::Position, 0..=0),
            "count" => (Self::Count, 1..=1),
            "id" => (Self::Id, 1..=1),
            "local-name" => (Self::LocalName, 0..=1),
            "namespace-uri" => (Self::NamespaceUri, 0..=1),
            "name" => (Self::Name, 0..=1),
            "string" => (Self::String, 0..=1),
            "concat" => (Self::Concat, 2..=usize::MAX),
            "starts-with" => (Self::StartsWith, 2..=2),
            "contains" => (Self::Contains, 2..=2),
            "substring-before" => (Self::SubstringBefore, 2..=2),
            "substring-after" => (Self::SubstringAfter, 2..=2),
            "substring" => (Self::Substring, 2..=3),
            "string-length" => (Self::StringLength, 0..=1),
            "normalize-space" => (Self::NormalizeSpace, 0..=1),
            "translate" => (Self::Translate, 3..=3),
            "boolean" => (Self::Boolean, 1..=1),
            "not" => (Self::Not, 1..=1),
            "true" => (Self::True, 0..=0),
            "false" => (Self::False, 0..=0),
            "lang" => (Self::Lang, 1..=1),
            "number" => (Self::Number, 0..=1),
            "sum" => (Self::Sum, 1..=1),
            "floor" => (Self::Floor, 1..=1),
            "ceiling" => (Self::Ceiling, 1..=1),
            "round" => (Self::Round, 1..=1),
            _ => return None,
        })
    }

    pub fn takes_nodes(self) -> bool {
        matches!(self, Self::Count | Self::Sum | Self::LocalName | Self::NamespaceUri | Self::Name)
    }

    pub fn gives_number(self) -> bool {
        use Function::{Ceiling, Count, Floor, Last, Number, Position, Round, StringLength, Sum};
        matches!(self, Last | Position | Count | StringLength | Number | Sum | Floor | Ceiling | Round)
    }
}

fn round(number: f64) -> f64 {
    (number + 0.5).floor()
}

impl<'a> Evaluator<'a, '_> {
    /// The number of arguments was checked. One that is left out stands for the context node.
    pub(super) fn call(
        &mut self,
        function: Function,
        arguments: &'a [Expr],
        context: Context,
    ) -> Evaluated<Value<'a>> {
        let document = self.document;
        let argument = |index: usize| arguments.get(index).unwrap_or(&Expr::ContextNode);
        let mut text = |index: usize| {
            let text = self.value(argument(index), context)?.into_text(document);
            self.steps.scan(&text).map(|()| text)
        };
        let owned = |text: &str| Value::Text(Cow::Owned(text.into()));
        Ok(match function {
            Function::Last => Value::Number(context.size as f64),
            Function::Position => Value::Number(context.position as f64),
            Function::True | Function::False => Value::Boolean(function == Function::True),
            Function::String => Value::Text(text(0)?),
            Function::Concat => {
                Value::Text((0..arguments.len()).map(text).collect::<Evaluated<String>>()?.into())
            }
            Function::StartsWith => Value::Boolean(text(0)?.starts_with(&*text(1)?)),
            Function::Contains => Value::Boolean(text(0)?.contains(&*text(1)?)),
            Function::SubstringBefore => owned(text(0)?.split_once(&*text(1)?).unwrap_or_default().0),
            Function::SubstringAfter => owned(text(0)?.split_once(&*text(1)?).unwrap_or_default().1),
            // Browsers count in UTF-16.
            Function::StringLength => Value::Number(text(0)?.encode_utf16().count() as f64),
            Function::Substring => {
                let (whole, start) = (text(0)?, round(self.number(argument(1), context)?));
                let end = arguments
                    .get(2)
                    .map(|length| self.number(length, context))
                    .transpose()?
                    .map_or(f64::INFINITY, |length| start + round(length));
                let units = whole
                    .encode_utf16()
                    .zip(1_u32..)
                    .filter(|&(_, position)| (start..end).contains(&f64::from(position)));
                owned(&String::from_utf16_lossy(&units.map(|(unit, _)| unit).collect::<Vec<_>>()))
            }
            Function::NormalizeSpace => {
                owned(&text(0)?.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
            }
            Function::Translate => {
                let (whole, from, to) = (text(0)?, text(1)?, text(2)?);
                self.steps.spend(whole.len().saturating_mul(1 + from.len()) / 64)?;
                let translate = |c| {
                    from.chars().position(|found| found == c).map_or(Some(c), |index| to.chars().nth(index))
                };
                Value::Text(whole.chars().filter_map(translate).collect())
            }
            Function::Lang => {
                let wanted = text(0)?.to_ascii_lowercase();
                let mut upwards = std::iter::once(context.node.id).chain(document.ancestors(context.node.id));
                let declared = upwards.find_map(|node| {
                    document.attribute(node, "xml:lang").filter(|_| !document.is_html(node))
                });
                let declared = declared.map(str::to_ascii_lowercase);
                Value::Boolean(
                    declared
                        .is_some_and(|declared| declared == wanted || declared.starts_with(&(wanted + "-"))),
                )
            }
            Function::Boolean | Function::Not => {
                Value::Boolean(self.value(argument(0), context)?.is_true() == (function == Function::Boolean))
            }
            Function::Number => Value::Number(self.number(argument(0), context)?),
            Function::Floor => Value::Number(self.number(argument(0), context)?.floor()),
            Function::Ceiling => Value::Number(self.number(argument(0), context)?.ceil()),
            Function::Round => Value::Number(round(self.number(argument(0), context)?)),
            Function::Count => Value::Number(self.nodes(argument(0), context)?.len() as f64),
            Function::Sum => {
                let nodes = self.nodes(argument(0), context)?;
                self.steps.spend(nodes.len())?;
                Value::Number(nodes.iter().map(|node| parse_number(node.text(document))).sum())
            }
            Function::Id => Value::Nodes(self.elements_by_id(argument(0), context)?),
            Function::Name | Function::LocalName | Function::NamespaceUri => {
                let first = self.nodes(argument(0), context)?.first().copied();
                Value::Text(first.map_or("", |node| self.name(function, node)).into())
            }
        })
    }

    fn elements_by_id(&mut self, ids: &'a Expr, context: Context) -> Evaluated<NodeSet> {
        let document = self.document;
        let lists = match self.value(ids, context)? {
            Value::Nodes(nodes) => nodes.iter().map(|node| node.text(document).into()).collect(),
            other => vec![other.into_text(document)],
        };
        let mut found = Vec::new();
        for id in lists.iter().flat_map(|list| list.split_ascii_whitespace()) {
            let element = document.descendants(ROOT).find(|&node| document.attribute(node, "id") == Some(id));
            self.steps.spend(element.unwrap_or(document.end(ROOT)) as usize)?;
            found.extend(element.map(Node::of));
        }
        Ok(NodeSet::from_any_order(found))
    }

    fn name(&self, function: Function, node: Node) -> &'a str {
        let document = self.document;
        let kind = document.kind(node.id);
        let written = node
            .as_attribute(document)
            .map_or(if kind == Kind::Doctype { "" } else { document.name(node.id) }, |(name, _)| name);
        let (prefix, local) =
            written.split_once(':').filter(|_| !document.is_html(node.id)).unwrap_or(("", written));
        match (function, kind) {
            (Function::Name, _) => written,
            (Function::LocalName, _) => local,
            _ if node.attribute.is_some() && prefix.is_empty() => "",
            (_, Kind::Element(Space::Html)) => "http://www.w3.org/1999/xhtml",
            (_, Kind::Element(Space::Svg)) => "http://www.w3.org/2000/svg",
            (_, Kind::Element(Space::MathMl)) => "http://www.w3.org/1998/Math/MathML",
            (_, Kind::Element(Space::Xml)) => {
                let declaration = if prefix.is_empty() { "xmlns".into() } else { format!("xmlns:{prefix}") };
                let mut upwards = std::iter::once(node.id).chain(document.ancestors(node.id));
                upwards.find_map(|node| document.attribute(node, &declaration)).unwrap_or_default()
            }
            _ => "",
        }
    }
}
