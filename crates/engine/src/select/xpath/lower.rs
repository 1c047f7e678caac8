//! Checks a parsed expression and puts it in the form that is evaluated.

use xmloxide::xpath::ast::{self, Axis, BinaryOp, NodeTest};

use super::functions::Function;
use super::{Expr, Step, Test};
use crate::select::SyntaxError;

/// Evaluation recurses once for each operator in a chain.
const MAX_DEPTH: usize = 200;

pub fn lower(source: &str, tree: ast::Expr) -> Result<Expr, SyntaxError> {
    Lowering { source, depth: 0 }.expr(tree)
}

struct Lowering<'a> {
    source: &'a str,
    depth: usize,
}

impl Lowering<'_> {
    /// The parsed tree has no positions, so an error points at the first place that spells `word`.
    fn error(&self, word: &str, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(self.source, self.source.find(word).unwrap_or(0), message)
    }

    fn expr(&mut self, tree: ast::Expr) -> Result<Expr, SyntaxError> {
        if self.depth == MAX_DEPTH {
            return Err(self.error("", format!("it chains more than {MAX_DEPTH} operators")));
        }
        self.depth += 1;
        let expr = match tree {
            ast::Expr::Number(number) => Expr::Number(number),
            ast::Expr::String(text) => Expr::Text(text),
            ast::Expr::Variable(name) => return Err(self.error("$", format!("there is no variable ${name}"))),
            ast::Expr::UnaryNeg(inner) => Expr::Negate(self.expr(*inner)?.into()),
            ast::Expr::BinaryOp { op, left, right } => {
                Expr::Binary(op, self.expr(*left)?.into(), self.expr(*right)?.into())
            }
            ast::Expr::Union(left, right) => {
                Expr::Union(self.nodes(*left, "|")?.into(), self.nodes(*right, "|")?.into())
            }
            ast::Expr::FunctionCall { name, args } => self.call(&name, args)?,
            ast::Expr::Path { steps } => Expr::Path(Expr::ContextNode.into(), self.steps(steps)?),
            ast::Expr::RootPath { steps } => {
                Expr::Constant(Expr::Path(Expr::Root.into(), self.steps(steps)?).into())
            }
            ast::Expr::Filter { expr, predicates } => {
                let nodes = self.nodes(*expr, "[")?;
                keep_constant(
                    matches!(nodes, Expr::Constant(_)),
                    Expr::Filter(nodes.into(), self.all(predicates)?),
                )
            }
            ast::Expr::FilterPath { expr, steps } => {
                let nodes = self.nodes(*expr, "/")?;
                keep_constant(
                    matches!(nodes, Expr::Constant(_)),
                    Expr::Path(nodes.into(), self.steps(steps)?),
                )
            }
        };
        self.depth -= 1;
        Ok(expr)
    }

    fn all(&mut self, trees: Vec<ast::Expr>) -> Result<Vec<Expr>, SyntaxError> {
        trees.into_iter().map(|tree| self.expr(tree)).collect()
    }

    fn nodes(&mut self, tree: ast::Expr, user: &str) -> Result<Expr, SyntaxError> {
        let expr = self.expr(tree)?;
        if expr.gives_nodes() {
            Ok(expr)
        } else {
            Err(self.error(user, format!("“{user}” works only on nodes")))
        }
    }

    fn call(&mut self, name: &str, arguments: Vec<ast::Expr>) -> Result<Expr, SyntaxError> {
        let (function, counts) = Function::named(name)
            .ok_or_else(|| self.error(name, format!("XPath 1.0 has no function {name}()")))?;
        if !counts.contains(&arguments.len()) {
            return Err(self.error(name, format!("{name}() cannot take {} arguments", arguments.len())));
        }
        let lower = |tree| if function.takes_nodes() { self.nodes(tree, name) } else { self.expr(tree) };
        Ok(Expr::Call(function, arguments.into_iter().map(lower).collect::<Result<_, _>>()?))
    }

    fn steps(&mut self, written: Vec<ast::Step>) -> Result<Vec<Step>, SyntaxError> {
        let mut steps: Vec<Step> = Vec::new();
        for ast::Step { mut axis, node_test, predicates } in written {
            let mut conditions = self.all(predicates)?;
            let leading =
                conditions.iter().take_while(|test| !test.gives_number() && !test.reads_position()).count();
            let predicates = conditions.split_off(leading);
            // `//a[@href]` is `descendant::a[@href]`, which makes no list of every node first.
            if axis == Axis::Child
                && predicates.is_empty()
                && steps.pop_if(|before| before.is_double_slash()).is_some()
            {
                axis = Axis::Descendant;
            }
            steps.push(Step { axis, test: test(node_test), conditions, predicates });
        }
        Ok(steps)
    }
}

fn keep_constant(is_constant: bool, expr: Expr) -> Expr {
    if is_constant { Expr::Constant(expr.into()) } else { expr }
}

fn test(written: NodeTest) -> Test {
    match written {
        NodeTest::Name(name) => Test::Name(name.to_ascii_lowercase().into(), name.into()),
        NodeTest::Wildcard => Test::Prefix(String::new()),
        NodeTest::PrefixWildcard(prefix) => Test::Prefix(prefix + ":"),
        NodeTest::Node => Test::Node,
        NodeTest::Text => Test::Text,
        NodeTest::Comment => Test::Comment,
        NodeTest::ProcessingInstruction(target) => Test::Instruction(target),
    }
}

impl Step {
    fn is_double_slash(&self) -> bool {
        self.axis == Axis::DescendantOrSelf
            && matches!(self.test, Test::Node)
            && self.conditions.is_empty()
            && self.predicates.is_empty()
    }
}

impl Expr {
    fn gives_nodes(&self) -> bool {
        matches!(
            self,
            Self::Union(..)
                | Self::Filter(..)
                | Self::Path(..)
                | Self::Constant(_)
                | Self::Call(Function::Id, _)
        )
    }

    fn gives_number(&self) -> bool {
        match self {
            Self::Number(_) | Self::Negate(_) => true,
            Self::Binary(op, ..) => {
                matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Div | BinaryOp::Mod)
            }
            Self::Call(function, _) => function.gives_number(),
            _ => false,
        }
    }

    fn reads_position(&self) -> bool {
        match self {
            Self::Call(Function::Position | Function::Last, _) => true,
            Self::Call(_, arguments) => arguments.iter().any(Self::reads_position),
            Self::Binary(_, left, right) | Self::Union(left, right) => {
                left.reads_position() || right.reads_position()
            }
            Self::Negate(inner) | Self::Filter(inner, _) | Self::Path(inner, _) => inner.reads_position(),
            Self::Number(_) | Self::Text(_) | Self::Root | Self::ContextNode | Self::Constant(_) => false,
        }
    }

    /// Whether it is the same number for every node of a set, as `2` and `last() - 1` are.
    pub fn is_fixed_position(&self) -> bool {
        match self {
            Self::Number(_) | Self::Call(Function::Last, _) => true,
            Self::Binary(_, left, right) => {
                self.gives_number() && left.is_fixed_position() && right.is_fixed_position()
            }
            _ => false,
        }
    }
}
