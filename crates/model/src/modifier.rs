use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::choice::choices;

choices! {
    DateOrder {
        #[serde(alias = "DMY")]
        Dmy = "dmy", "Day, month, year";
        #[serde(alias = "MDY")]
        Mdy = "mdy", "Month, day, year";
        #[serde(alias = "YMD")]
        Ymd = "ymd", "Year, month, day";
    }
}

/// A step that changes a value after it is read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
pub enum Modifier {
    Squish,
    Lower,
    Upper,
    Unescape,
    Replace {
        pattern: String,
        #[serde(default)]
        with: String,
    },
    Truncate {
        length: usize,
    },
    Split {
        separator: String,
    },
    Join {
        #[serde(default = "comma")]
        separator: String,
    },
    Default {
        value: Value,
    },
    Number {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        decimal: Option<char>,
    },
    Date {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        order: Option<DateOrder>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        format: Option<String>,
    },
    Duration,
}

fn comma() -> String {
    ", ".into()
}

impl Modifier {
    /// One of each, as it is when newly added.
    pub fn catalogue() -> [Self; 12] {
        [
            Self::Number { decimal: None },
            Self::Date { order: None, format: None },
            Self::Duration,
            Self::Squish,
            Self::Lower,
            Self::Upper,
            Self::Unescape,
            Self::Replace { pattern: String::new(), with: String::new() },
            Self::Truncate { length: 100 },
            Self::Split { separator: ",".into() },
            Self::Join { separator: comma() },
            Self::Default { value: Value::String(String::new()) },
        ]
    }

    pub fn op(&self) -> &'static str {
        self.describe().0
    }

    pub fn label(&self) -> &'static str {
        self.describe().1
    }

    /// The keys that it takes beside `op`.
    pub fn options(&self) -> &'static [&'static str] {
        self.describe().2
    }

    fn describe(&self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::Squish => ("squish", "Collapse white space", &[]),
            Self::Lower => ("lower", "Lower case", &[]),
            Self::Upper => ("upper", "Upper case", &[]),
            Self::Unescape => ("unescape", "Unescape HTML", &[]),
            Self::Replace { .. } => ("replace", "Replace", &["pattern", "with"]),
            Self::Truncate { .. } => ("truncate", "Truncate", &["length"]),
            Self::Split { .. } => ("split", "Split", &["separator"]),
            Self::Join { .. } => ("join", "Join", &["separator"]),
            Self::Default { .. } => ("default", "Default", &["value"]),
            Self::Number { .. } => ("number", "Number", &["decimal"]),
            Self::Date { .. } => ("date", "Date", &["order", "format"]),
            Self::Duration => ("duration", "Duration in minutes", &[]),
        }
    }
}
