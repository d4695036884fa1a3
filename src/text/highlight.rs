//! Syntax highlighting, into roles, so that code follows the theme. It can take seconds: never call it in a frame.

use std::sync::OnceLock;

use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

use super::Line;
use crate::style::Role;

/// Longer lines stay plain: the regular expressions have no time limit.
const LONGEST_LINE: usize = 1000;

/// Fence names that the syntax set doesn't know.
const ALIASES: [(&str, &str); 14] = [
    ("shell", "bash"),
    ("console", "bash"),
    ("shell-session", "bash"),
    ("golang", "go"),
    ("csharp", "cs"),
    ("jsonc", "json"),
    ("json5", "json"),
    ("jsonl", "json"),
    ("docker", "dockerfile"),
    ("containerfile", "dockerfile"),
    ("objc", "m"),
    ("postgres", "sql"),
    ("postgresql", "sql"),
    ("sqlite", "sql"),
];

/// The first prefix that matches a scope gives its role.
const SCOPE_ROLES: [(&str, Role); 23] = [
    ("comment", Role::Comment),
    ("markup.inserted", Role::Inserted),
    ("markup.deleted", Role::Deleted),
    ("markup.heading", Role::Heading),
    ("meta.diff", Role::Function),
    ("meta.mapping.key", Role::Function),
    ("string", Role::String),
    ("constant", Role::Constant),
    ("support.constant", Role::Constant),
    ("keyword.operator.word", Role::Keyword),
    ("keyword.operator", Role::Text),
    ("keyword", Role::Keyword),
    ("storage", Role::Keyword),
    ("variable.language", Role::Keyword),
    ("entity.name.function", Role::Function),
    ("entity.name.tag", Role::Function),
    ("support.function", Role::Function),
    ("variable.function", Role::Function),
    ("entity.other.attribute-name", Role::Constant),
    ("entity", Role::Type),
    ("support.type", Role::Type),
    ("support.class", Role::Type),
    ("meta.template.expression", Role::Text),
];

fn syntaxes() -> &'static SyntaxSet {
    static SYNTAXES: OnceLock<SyntaxSet> = OnceLock::new();
    SYNTAXES.get_or_init(two_face::syntax::extra_newlines)
}

/// Highlights the lines of one code block, in order.
pub struct Highlighter {
    state: ParseState,
    stack: ScopeStack,
    roles: Vec<(Scope, Role)>,
}

impl Highlighter {
    pub fn for_language(language: &str) -> Option<Self> {
        let token = ALIASES
            .iter()
            .find(|alias| alias.0 == language)
            .map_or(language, |alias| alias.1);
        let state = ParseState::new(syntaxes().find_syntax_by_token(token)?);
        let roles = SCOPE_ROLES
            .iter()
            .filter_map(|(name, role)| Some((Scope::new(name).ok()?, *role)))
            .collect();
        Some(Self {
            state,
            stack: ScopeStack::new(),
            roles,
        })
    }

    pub fn line(&mut self, code: &str) -> Line {
        let parsed = (code.len() <= LONGEST_LINE)
            .then(|| self.state.parse_line(&format!("{code}\n"), syntaxes()));
        let mut line = Line::default();
        for (at, change) in parsed.and_then(Result::ok).unwrap_or_default() {
            line.push(
                code.get(line.text().len()..at.min(code.len()))
                    .unwrap_or(""),
                self.role(),
            );
            if self.stack.apply(&change).is_err() {
                break;
            }
        }
        line.push(&code[line.text().len()..], self.role());
        line
    }

    fn role(&self) -> Role {
        let role_of = |scope: &Scope| {
            self.roles
                .iter()
                .find(|(prefix, _)| prefix.is_prefix_of(*scope))
        };
        self.stack
            .as_slice()
            .iter()
            .rev()
            .find_map(role_of)
            .map_or(Role::Text, |found| found.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_languages_get_roles() {
        for (language, code, word, role) in [
            ("typescript", "const a: number = 1", "const", Role::Keyword),
            ("toml", "name = \"x\"", "\"x\"", Role::String),
            ("dockerfile", "FROM debian", "FROM", Role::Keyword),
            ("diff", "+added", "+added", Role::Inserted),
            ("shell", "# hello", "# hello", Role::Comment),
        ] {
            let line = Highlighter::for_language(language).unwrap().line(code);
            assert_eq!(line.text(), code);
            assert!(
                line.spans()
                    .any(|(text, ink)| text.trim() == word && ink.role == role),
                "{line:?}"
            );
        }
    }
}
