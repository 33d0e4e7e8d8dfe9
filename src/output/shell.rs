//! Variable assignments that a shell can `eval`, whatever their values hold.

use std::collections::BTreeMap;

use crate::sys::process;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Shell {
    #[value(alias = "sh")]
    Bash,
    Zsh,
    Fish,
    #[value(alias = "pwsh")]
    Powershell,
}

pub(crate) struct Assignment {
    pub(crate) name: String,
    /// `None` unsets the variable.
    pub(crate) value: Option<String>,
}

impl Assignment {
    pub(crate) fn set(name: &str, value: impl Into<String>) -> Self {
        Self { name: name.to_owned(), value: Some(value.into()) }
    }

    pub(crate) fn unset(name: &str) -> Self {
        Self { name: name.to_owned(), value: None }
    }
}

/// As JSON shows them, with null for a variable to unset.
pub(crate) fn by_name(assignments: &[Assignment]) -> BTreeMap<&str, Option<&str>> {
    assignments.iter().map(|each| (each.name.as_str(), each.value.as_deref())).collect()
}

impl Shell {
    /// The shell that ran this command. `SHELL` would name the login shell, even inside a script for another.
    pub(crate) fn of_caller() -> Self {
        let fallback = if cfg!(windows) { Self::Powershell } else { Self::Bash };
        process::parent_name().and_then(|name| clap::ValueEnum::from_str(&name, true).ok()).unwrap_or(fallback)
    }

    /// A command that fails.
    pub(crate) fn failure(self) -> &'static str {
        if self == Self::Powershell { "$global:LASTEXITCODE = 1\n" } else { "false\n" }
    }

    /// A name that is no identifier is left out: it would be run as code, and no shell can have exported it.
    pub(crate) fn script(self, assignments: &[Assignment]) -> String {
        let is_identifier = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        assignments.iter().filter(|each| is_identifier(&each.name)).map(|each| self.command(each) + "\n").collect()
    }

    fn command(self, Assignment { name, value }: &Assignment) -> String {
        match (self, value) {
            (Self::Bash | Self::Zsh, Some(value)) => format!("export {name}='{}'", value.replace('\'', r"'\''")),
            (Self::Bash | Self::Zsh, None) => format!("unset {name}"),
            (Self::Fish, Some(value)) => {
                format!("set -gx {name} '{}';", value.replace('\\', r"\\").replace('\'', r"\'"))
            }
            (Self::Fish, None) => format!("set -e {name};"),
            (Self::Powershell, Some(value)) => {
                // PowerShell also ends a string at typographic quotes.
                let doubled =
                    |c| std::iter::repeat_n(c, if matches!(c, '\'' | '\u{2018}'..='\u{201b}') { 2 } else { 1 });
                format!("$env:{name} = '{}'", value.chars().flat_map(doubled).collect::<String>())
            }
            (Self::Powershell, None) => format!("Remove-Item Env:{name} -ErrorAction SilentlyContinue"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_stay_text_and_odd_names_are_left_out() {
        let assignments = [Assignment::set("A", r"it's $(x) \"), Assignment::unset("OS_;x"), Assignment::unset("B")];
        assert_eq!(Shell::Bash.script(&assignments), "export A='it'\\''s $(x) \\'\nunset B\n");
        assert_eq!(Shell::Fish.script(&assignments), "set -gx A 'it\\'s $(x) \\\\';\nset -e B;\n");
        assert!(Shell::Powershell.script(&assignments).starts_with("$env:A = 'it''s $(x) \\'\n"));
    }
}
