//! CSS selectors as jQuery's `find` reads them.
//!
//! The `selectors` crate matches what CSS says about one element. Combinators run here, from left
//! to right, because jQuery keeps the whole selector inside the scope and lets `:first` and its
//! like cut the matches at any point.

mod element;
mod find;
mod parse;
mod state;

use html5ever::LocalName;

pub use find::{Finder, Memory};

/// The alternatives between commas.
pub struct Selector(Vec<Complex>);

struct Complex(Vec<Stage>);

enum Stage {
    /// Moves through these steps from each node.
    Walk(Vec<Step>),
    Keep(Compound),
    Pick(Position),
    /// `:not` with a position inside, which counts among the nodes found so far.
    Exclude(Selector),
}

struct Step {
    combinator: Combinator,
    compound: Compound,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Combinator {
    Descendant,
    Child,
    Next,
    Later,
}

/// Negative numbers count from the end.
#[derive(Clone, Copy)]
enum Position {
    At(i64),
    Before(i64),
    After(i64),
    Even,
    Odd,
}

/// What one element must be.
#[derive(Default)]
struct Compound {
    /// In lower case and as written.
    name: Option<(LocalName, LocalName)>,
    /// One of the classes in `standard`, to turn most elements away cheaply.
    class_hint: Option<String>,
    standard: Option<selectors::parser::Selector<element::Dialect>>,
    tests: Vec<Test>,
}

enum Test {
    Contains(Box<memchr::memmem::Finder<'static>>),
    Has(Selector),
    Is(Selector),
    Not(Selector),
    Lang(String),
    State(state::State),
}

impl Selector {
    fn counts_positions(&self) -> bool {
        self.0.iter().any(|complex| complex.0.len() > 1)
    }
}

impl Complex {
    /// Its first compound and the stages after it, if it has no combinator.
    fn as_filter(&self) -> Option<(&Compound, &[Stage])> {
        let (Stage::Walk(steps), rest) = self.0.split_first()? else { return None };
        let [Step { combinator: Combinator::Descendant, compound }] = &steps[..] else { return None };
        (!rest.iter().any(|stage| matches!(stage, Stage::Walk(_)))).then_some((compound, rest))
    }
}
