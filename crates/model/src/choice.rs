//! Enums whose values have a fixed name in files and a label on screen.

/// A value's name and label.
pub type ChoiceLabel = (&'static str, &'static str);

pub trait Choice: Copy + PartialEq + 'static {
    const ALL: &'static [Self];
    const LABELS: &'static [ChoiceLabel];

    fn name(self) -> &'static str;
    fn label(self) -> &'static str;

    /// Reads a name in any letter case.
    fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim();
        Self::ALL.iter().copied().find(|choice| choice.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let names: Vec<_> = Self::LABELS.iter().map(|(name, _)| *name).collect();
            format!("“{text}” is not one of {}", names.join(", "))
        })
    }
}

macro_rules! choices {
    ($(#[$meta:meta])* $name:ident { $($(#[$each:meta])* $variant:ident = $text:literal, $label:literal;)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        pub enum $name { $($(#[$each])* #[serde(rename = $text)] $variant),+ }

        impl $crate::Choice for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const LABELS: &'static [$crate::ChoiceLabel] = &[$(($text, $label)),+];

            fn name(self) -> &'static str {
                Self::LABELS[self as usize].0
            }

            fn label(self) -> &'static str {
                Self::LABELS[self as usize].1
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::Choice::name(*self))
            }
        }
    };
}
pub(crate) use choices;
