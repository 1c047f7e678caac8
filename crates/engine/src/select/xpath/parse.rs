//! Reads XPath 1.0. Names can be in any script, and each error has its place.

use trowel_model::limits;

use super::expr::{Axis, BinaryOp, Expr, Step, Test};
use super::functions::Function;
use crate::select::SyntaxError;
use crate::select::cursor::{Cursor, Parsed};

/// From the loosest to the tightest. Of two signs that start alike, the longer comes first.
const OPERATORS: [&[(&str, BinaryOp)]; 6] = [
    &[("or", BinaryOp::Or)],
    &[("and", BinaryOp::And)],
    &[("=", BinaryOp::Eq), ("!=", BinaryOp::Neq)],
    &[("<=", BinaryOp::Lte), ("<", BinaryOp::Lt), (">=", BinaryOp::Gte), (">", BinaryOp::Gt)],
    &[("+", BinaryOp::Add), ("-", BinaryOp::Sub)],
    &[("*", BinaryOp::Mul), ("div", BinaryOp::Div), ("mod", BinaryOp::Mod)],
];

const AXES: [(&str, Axis); 13] = [
    ("self", Axis::Self_),
    ("child", Axis::Child),
    ("descendant", Axis::Descendant),
    ("descendant-or-self", Axis::DescendantOrSelf),
    ("parent", Axis::Parent),
    ("ancestor", Axis::Ancestor),
    ("ancestor-or-self", Axis::AncestorOrSelf),
    ("following", Axis::Following),
    ("following-sibling", Axis::FollowingSibling),
    ("preceding", Axis::Preceding),
    ("preceding-sibling", Axis::PrecedingSibling),
    ("attribute", Axis::Attribute),
    ("namespace", Axis::Namespace),
];

const NODE_TYPES: [&str; 4] = ["node", "text", "comment", "processing-instruction"];

pub fn parse(source: &str) -> Parsed<Expr> {
    SyntaxError::check_nesting(source, false)?;
    let mut parser = Parser { text: Cursor::new(source), operators: 0 };
    let expr = parser.binary(0)?;
    parser.text.expect_end().map(|()| expr)
}

struct Parser<'a> {
    text: Cursor<'a>,
    /// Evaluation recurses once for each operator in a chain.
    operators: usize,
}

/// The name that `text` starts with, without a prefix's colon. Empty if there is none.
fn leading_name(text: &str) -> &str {
    let length = text.find(|c: char| !c.is_alphanumeric() && !"_-.".contains(c)).unwrap_or(text.len());
    if text.starts_with(|c: char| c.is_alphabetic() || c == '_') { &text[..length] } else { "" }
}

fn constant_if(is_constant: bool, expr: Expr) -> Expr {
    if is_constant { Expr::Constant(expr.into()) } else { expr }
}

impl<'a> Parser<'a> {
    fn eat(&mut self, sign: &str) -> bool {
        self.text.skip_space();
        self.text.eat(sign)
    }

    /// The next name, and what follows it.
    fn look(&mut self) -> (&'a str, &'a str) {
        self.text.skip_space();
        let (name, rest) = self.text.rest().split_at(leading_name(self.text.rest()).len());
        (name, rest.trim_start())
    }

    fn operator(&mut self, sign: &str) -> Parsed<bool> {
        let word = self.look().0;
        let is_found = (word.is_empty() || word == sign) && self.eat(sign);
        self.operators += usize::from(is_found);
        if self.operators > limits::XPATH_OPERATORS {
            return Err(self
                .text
                .error(self.text.at, format!("it has more than {} operators", limits::XPATH_OPERATORS)));
        }
        Ok(is_found)
    }

    fn binary(&mut self, level: usize) -> Parsed<Expr> {
        let Some(operators) = OPERATORS.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        'chain: loop {
            for &(sign, op) in *operators {
                if self.operator(sign)? {
                    left = Expr::Binary(op, left.into(), self.binary(level + 1)?.into());
                    continue 'chain;
                }
            }
            return Ok(left);
        }
    }

    fn unary(&mut self) -> Parsed<Expr> {
        if self.operator("-")? {
            return Ok(Expr::Negate(self.unary()?.into()));
        }
        let mut left = self.path()?;
        while self.operator("|")? {
            let at = self.text.at - 1;
            let right = self.path()?;
            left = Expr::Union(self.nodes(left, "|", at)?.into(), self.nodes(right, "|", at)?.into());
        }
        Ok(left)
    }

    fn nodes(&self, expr: Expr, user: &str, at: usize) -> Parsed<Expr> {
        if expr.gives_nodes() {
            Ok(expr)
        } else {
            Err(self.text.error(at, format!("“{user}” works only on nodes")))
        }
    }

    fn path(&mut self) -> Parsed<Expr> {
        let Some(mut expr) = self.primary()? else {
            let Some(after_slash) = self.text.rest().strip_prefix('/').map(str::trim_start) else {
                let first = self.step()?;
                return Ok(Expr::Path(Expr::ContextNode.into(), self.steps(vec![first])?));
            };
            let stands_alone = leading_name(after_slash).is_empty()
                && !after_slash.starts_with(['/', '.', '@', '*', '['])
                && self.eat("/");
            let steps = if stands_alone { Vec::new() } else { self.steps(Vec::new())? };
            return Ok(Expr::Constant(Expr::Path(Expr::Root.into(), steps).into()));
        };
        let (at, is_constant) = (self.text.at, matches!(expr, Expr::Constant(_)));
        let (predicates, steps) = (self.predicates()?, self.steps(Vec::new())?);
        if !predicates.is_empty() {
            expr = constant_if(is_constant, Expr::Filter(self.nodes(expr, "[", at)?.into(), predicates));
        }
        if !steps.is_empty() {
            expr = constant_if(is_constant, Expr::Path(self.nodes(expr, "/", at)?.into(), steps));
        }
        Ok(expr)
    }

    /// Anything but a location path.
    fn primary(&mut self) -> Parsed<Option<Expr>> {
        let (name, after_name) = self.look();
        let (at, rest) = (self.text.at, self.text.rest());
        let digits = &rest[..rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len())];
        Ok(Some(if let Ok(number) = digits.parse() {
            self.text.at += digits.len();
            Expr::Number(number)
        } else if let Some(text) = self.literal()? {
            Expr::Text(text)
        } else if self.eat("(") {
            let inner = self.binary(0)?;
            self.text.expect(")").map(|()| inner)?
        } else if self.eat("$") {
            return Err(self
                .text
                .error(at, format!("there is no variable ${}", leading_name(self.text.rest()))));
        } else if after_name.starts_with('(') && !NODE_TYPES.contains(&name) {
            self.call(name)?
        } else {
            return Ok(None);
        }))
    }

    fn literal(&mut self) -> Parsed<Option<String>> {
        let Some(quote) = ["\"", "'"].into_iter().find(|quote| self.eat(quote)) else { return Ok(None) };
        let (text, _) =
            self.text.rest().split_once(quote).ok_or_else(|| self.text.unclosed_quote(self.text.at - 1))?;
        self.text.at += text.len() + 1;
        Ok(Some(text.into()))
    }

    fn call(&mut self, name: &str) -> Parsed<Expr> {
        let at = self.text.at;
        let (function, counts) = Function::named(name)
            .ok_or_else(|| self.text.error(at, format!("XPath 1.0 has no function {name}()")))?;
        self.text.at += name.len();
        self.text.expect("(")?;
        let mut arguments = Vec::new();
        while !self.eat(")") {
            if !arguments.is_empty() && !self.eat(",") {
                return Err(self.text.unexpected("“,” or “)”"));
            }
            let argument = self.binary(0)?;
            arguments.push(if function.takes_nodes() { self.nodes(argument, name, at)? } else { argument });
        }
        match counts.contains(&arguments.len()) {
            true => Ok(Expr::Call(function, arguments)),
            false => Err(self
                .text
                .error(at, format!("{name}() cannot take this many arguments: {}", arguments.len()))),
        }
    }

    /// Adds the steps that follow, each after its slash.
    fn steps(&mut self, mut steps: Vec<Step>) -> Parsed<Vec<Step>> {
        while self.eat("/") {
            let descends = self.text.eat("/");
            let mut step = self.step()?;
            // `//a[@href]` is `descendant::a[@href]`, which makes no list of every node first.
            if descends && step.axis == Axis::Child && step.predicates.is_empty() {
                step.axis = Axis::Descendant;
            } else if descends {
                steps.push(Step::new(Axis::DescendantOrSelf, Test::Node, Vec::new()));
            }
            steps.push(step);
        }
        Ok(steps)
    }

    fn step(&mut self) -> Parsed<Step> {
        if let Some((_, axis)) =
            [("..", Axis::Parent), (".", Axis::Self_)].into_iter().find(|(dots, _)| self.eat(dots))
        {
            return Ok(Step::new(axis, Test::Node, Vec::new()));
        }
        let axis = match self.look() {
            (name, after) if after.starts_with("::") => {
                let known = AXES.iter().find(|(known, _)| *known == name);
                let (_, axis) = known
                    .ok_or_else(|| self.text.error(self.text.at, format!("there is no axis “{name}”")))?;
                self.text.at += name.len();
                self.text.expect("::").map(|()| *axis)?
            }
            _ if self.eat("@") => Axis::Attribute,
            _ => Axis::Child,
        };
        Ok(Step::new(axis, self.test()?, self.predicates()?))
    }

    fn test(&mut self) -> Parsed<Test> {
        let (name, after) = self.look();
        let start = self.text.at;
        if name.is_empty() {
            return if self.eat("*") {
                Ok(Test::Prefix(String::new()))
            } else {
                Err(self.text.unexpected("a name"))
            };
        }
        self.text.at += name.len();
        if after.starts_with('(') {
            self.text.expect("(")?;
            let test = match name {
                "node" => Test::Node,
                "text" => Test::Text,
                "comment" => Test::Comment,
                "processing-instruction" => Test::Instruction(self.literal()?),
                _ => {
                    return Err(self.text.error(
                        start,
                        format!("in XPath 1.0 a function cannot be a step; put the path inside {name}()"),
                    ));
                }
            };
            return self.text.expect(")").map(|()| test);
        }
        if self.text.eat(":*") {
            return Ok(Test::Prefix(format!("{name}:")));
        }
        let local = self.text.rest().strip_prefix(':').map(leading_name).filter(|local| !local.is_empty());
        self.text.at += local.map_or(0, |local| 1 + local.len());
        let written = &self.text.source[start..self.text.at];
        Ok(Test::Name(written.to_ascii_lowercase().into(), written.into()))
    }

    fn predicates(&mut self) -> Parsed<Vec<Expr>> {
        let mut predicates = Vec::new();
        while self.eat("[") {
            predicates.push(self.binary(0)?);
            self.text.expect("]")?;
        }
        Ok(predicates)
    }
}
