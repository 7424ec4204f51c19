//! Expressions such as `min_radius < 30 and type = driving`.

use std::{cmp::Ordering, iter::Peekable, vec::IntoIter};

use roadlens_network::{KILOMETRES_PER_HOUR, MILES_PER_HOUR};
use roadlens_source::parse_number;

use crate::{Column, ColumnKind, FilterError, Row, TableKind, Value, error::MAX_DEPTH};

/// Longer signs come first, since they start with shorter ones.
const SIGNS: [&str; 16] = ["<=", ">=", "==", "!=", "<>", "&&", "||", "≤", "≥", "≠", "<", ">", "=", "~", "(", ")"];
/// Values this close are equal, since cells are rounded.
const SAME: f64 = 1e-6;
const UNITS: [(ColumnKind, &str, f64); 9] = [
    (ColumnKind::Speed, "km/h", KILOMETRES_PER_HOUR),
    (ColumnKind::Speed, "kmh", KILOMETRES_PER_HOUR),
    (ColumnKind::Speed, "kph", KILOMETRES_PER_HOUR),
    (ColumnKind::Speed, "mph", MILES_PER_HOUR),
    (ColumnKind::Speed, "m/s", 1.0),
    (ColumnKind::Length, "km", 1000.0),
    (ColumnKind::Length, "cm", 0.01),
    (ColumnKind::Length, "m", 1.0),
    (ColumnKind::Slope, "%", 0.01),
];

#[derive(Debug)]
enum Expression {
    Any(Vec<Self>),
    All(Vec<Self>),
    Not(Box<Self>),
    /// The cell must be less than, equal to or greater than the value, as far as each is allowed.
    Comparison(usize, [bool; 3], Value),
    Contains(usize, String),
}

/// An empty filter passes every row.
#[derive(Debug)]
pub struct Filter {
    expression: Expression,
    /// These are the columns that it names, in order.
    pub columns: Vec<usize>,
}

struct Token {
    text: String,
    is_quoted: bool,
}

fn tokens(mut text: &str) -> Result<Vec<Token>, FilterError> {
    let sign = |text: &str| SIGNS.into_iter().find(|sign| text.starts_with(sign));
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else { return Ok(tokens) };
        let (is_quoted, own);
        (is_quoted, (own, text)) = if matches!(first, '"' | '\'') {
            let unclosed = || FilterError::Unexpected { expected: format!("a closing {first}"), found: None };
            (true, text[1..].split_once(first).ok_or_else(unclosed)?)
        } else {
            let mut ends = text.char_indices().filter(|(at, it)| it.is_whitespace() || sign(&text[*at..]).is_some());
            (false, text.split_at(sign(text).map(str::len).or(ends.next().map(|(at, _)| at)).unwrap_or(text.len())))
        };
        tokens.push(Token { text: own.into(), is_quoted });
    }
}

struct Parser {
    tokens: Peekable<IntoIter<Token>>,
    kind: TableKind,
    columns: Vec<usize>,
}

impl Parser {
    fn take(&mut self, words: &[&str]) -> bool {
        let is_wanted =
            |token: &Token| !token.is_quoted && words.iter().any(|word| token.text.eq_ignore_ascii_case(word));
        self.tokens.next_if(is_wanted).is_some()
    }

    fn refuse<T>(&mut self, expected: &str) -> Result<T, FilterError> {
        Err(FilterError::Unexpected { expected: expected.into(), found: self.tokens.next().map(|token| token.text) })
    }

    fn word(&mut self, expected: &str) -> Result<Token, FilterError> {
        let word = self.tokens.next_if(|token| token.is_quoted || !SIGNS.contains(&token.text.as_str()));
        word.map_or_else(|| self.refuse(expected), Ok)
    }

    fn any(&mut self, depth: usize) -> Result<Expression, FilterError> {
        let mut choices = Vec::new();
        while choices.is_empty() || self.take(&["or", "||"]) {
            let mut terms = vec![self.term(depth)?];
            while self.take(&["and", "&&"]) {
                terms.push(self.term(depth)?);
            }
            choices.push(Expression::All(terms));
        }
        Ok(Expression::Any(choices))
    }

    fn term(&mut self, depth: usize) -> Result<Expression, FilterError> {
        if depth > MAX_DEPTH {
            Err(FilterError::TooDeep)
        } else if self.take(&["not"]) {
            Ok(Expression::Not(self.term(depth + 1)?.into()))
        } else if self.take(&["("]) {
            let inner = self.any(depth + 1)?;
            if self.take(&[")"]) { Ok(inner) } else { self.refuse("\"and\", \"or\" or \")\"") }
        } else {
            self.comparison()
        }
    }

    fn comparison(&mut self) -> Result<Expression, FilterError> {
        let name = self.word("a column")?.text;
        let index = self.kind.column(&name)?;
        self.columns.push(index);
        let signs: [(&[&str], _); 6] = [
            (&["<"], [true, false, false]),
            (&["<=", "≤"], [true, true, false]),
            (&["=", "=="], [false, true, false]),
            (&["!=", "<>", "≠"], [true, false, true]),
            (&[">=", "≥"], [false, true, true]),
            (&[">"], [false, false, true]),
        ];
        let column = self.kind.columns()[index];
        match signs.into_iter().find(|(spellings, _)| self.take(spellings)) {
            Some((_, allowed))
                if matches!(column.kind, ColumnKind::Text | ColumnKind::Flag) && allowed[0] != allowed[2] =>
            {
                Err(FilterError::Unexpected {
                    expected: format!("=, != or ~ after {name}, which is no number,"),
                    found: Some("< or >".into()),
                })
            }
            Some((_, allowed)) => Ok(Expression::Comparison(index, allowed, self.value(column)?)),
            None if self.take(&["~"]) => Ok(Expression::Contains(index, self.word("some text")?.text.to_lowercase())),
            None if column.kind == ColumnKind::Flag => {
                Ok(Expression::Comparison(index, [false, true, false], Value::Flag(true)))
            }
            None => self.refuse(&format!("<, <=, =, !=, >=, > or ~ after {name}")),
        }
    }

    fn value(&mut self, Column { name, kind }: Column) -> Result<Value, FilterError> {
        let Token { text, .. } = self.word(&format!("a value for {name}"))?;
        let (word, units) = (text.to_lowercase(), || UNITS.into_iter().filter(move |(own, ..)| *own == kind));
        let value = match kind {
            _ if word.is_empty() => Some(Value::Empty),
            ColumnKind::Text => Some(Value::Text(word)),
            ColumnKind::Flag => ["false", "true", "no", "yes", "0", "1"]
                .iter()
                .position(|it| *it == word)
                .map(|at| Value::Flag(at % 2 == 1)),
            _ if word == "inf" => Some(Value::Number(f64::INFINITY)),
            _ => {
                let joined = units().find_map(|(_, unit, size)| Some((word.strip_suffix(unit)?, size)));
                let apart = || (word.as_str(), units().find(|(_, unit, _)| self.take(&[unit])).map_or(1.0, |it| it.2));
                let (number, size) = joined.unwrap_or_else(apart);
                parse_number(number).map(|number| Value::Number(number * size))
            }
        };
        let noun = if kind == ColumnKind::Flag { "true or false" } else { "a number" };
        value.ok_or(FilterError::Unexpected { expected: format!("{noun} for {name}"), found: Some(text) })
    }
}

impl Expression {
    fn passes(&self, row: &Row) -> bool {
        match self {
            Self::Any(choices) => choices.iter().any(|choice| choice.passes(row)),
            Self::All(terms) => terms.iter().all(|term| term.passes(row)),
            Self::Not(inner) => !inner.passes(row),
            Self::Contains(column, text) => row.cells[*column].value.to_string().to_lowercase().contains(text),
            Self::Comparison(column, allowed, value) => {
                let order = match (&row.cells[*column].value, value) {
                    (Value::Number(own), Value::Number(value)) if (own - value).abs() <= SAME => Ordering::Equal,
                    (Value::Number(own), Value::Number(value)) => own.total_cmp(value),
                    (Value::Text(own), Value::Text(value)) => own.to_lowercase().cmp(value),
                    (own, value) if own == value => Ordering::Equal,
                    // An empty cell is unequal to any value, and neither less nor greater.
                    _ => return allowed[0] && allowed[2],
                };
                allowed[(order as i8 + 1) as usize]
            }
        }
    }
}

impl Filter {
    pub fn parse(text: &str, kind: TableKind) -> Result<Self, FilterError> {
        let mut parser = Parser { tokens: tokens(text)?.into_iter().peekable(), kind, columns: Vec::new() };
        let expression = if parser.tokens.peek().is_some() { parser.any(0)? } else { Expression::All(Vec::new()) };
        if parser.tokens.peek().is_some() {
            return parser.refuse("\"and\" or \"or\"");
        }
        Ok(Self { expression, columns: parser.columns })
    }

    pub fn passes(&self, row: &Row) -> bool {
        self.expression.passes(row)
    }

    /// Gives the place of the first extreme that the filter names.
    pub fn position(&self, row: &Row) -> Option<[f64; 3]> {
        self.columns.iter().find_map(|column| row.cells[*column].position)
    }
}
