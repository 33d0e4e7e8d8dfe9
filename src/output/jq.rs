//! jq expressions, run by jaq.

use jaq_core::data::JustLut;
use jaq_core::load::{self, Arena, File, Loader};
use jaq_core::{Compiler, Ctx, Filter, Vars};
use jaq_json::Val;

use crate::error::{Error, Reason, Result};
use crate::model::text::printable;

/// An error quotes the value that it met, which may be a whole list.
const LONGEST_ERROR: usize = 300;

pub(crate) struct Jq(Filter<JustLut<Val>>);

impl Jq {
    pub(crate) fn compile(code: &str) -> Result<Self> {
        let refusal = |problem: Option<String>| {
            Error::usage(format!("cannot parse the --jq expression: {}", problem.unwrap_or_default()))
                .hint("one looks like '.items[].metadata.name'")
        };
        let (arena, definitions) = (Arena::default(), jaq_core::defs().chain(jaq_std::defs()).chain(jaq_json::defs()));
        let modules = Loader::new(definitions)
            .load(&arena, File { code, path: () })
            .map_err(|errors| refusal(errors.first().and_then(|(_, error)| syntax_problem(error))))?;
        let functions = jaq_core::funs().chain(jaq_std::funs()).chain(jaq_json::funs());
        Compiler::default().with_funs(functions).compile(modules).map(Self).map_err(|errors| {
            let first = errors.iter().flat_map(|(_, undefined)| undefined).next();
            refusal(first.map(|(name, what)| format!("there is no {} {name}", what.as_str())))
        })
    }

    /// Hands on each result as one line of JSON, or with `bare` a string as its own text.
    pub(super) fn run(&self, json: &[u8], bare: bool, each: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let failure = |cause: String| {
            let cause: String = printable(&cause).chars().take(LONGEST_ERROR).collect();
            Error::new(Reason::Invalid, format!("--jq failed: {cause}")).hint("compare it with the output of -o json")
        };
        let input = jaq_json::read::parse_single(json).map_err(|cause| failure(cause.to_string()))?;
        let context = Ctx::<JustLut<Val>>::new(&self.0.lut, Vars::new([]));
        for result in self.0.id.run((context, input)) {
            match result.map_err(|exception| exception.get_err().map_err(|other| other.get_halt().unwrap_or(1))) {
                Ok(Val::TStr(text) | Val::BStr(text)) if bare => each(&text)?,
                Ok(value) => each(value.to_string().as_bytes())?,
                Err(Ok(error)) => return Err(failure(error.to_string())),
                Err(Err(0)) => break,
                Err(Err(code)) => return Err(failure(format!("it halted with {code}"))),
            }
        }
        Ok(())
    }
}

fn syntax_problem(error: &load::Error<&str>) -> Option<String> {
    let (expected, found) = match error {
        load::Error::Io(_) => return Some("modules cannot be imported".to_owned()),
        load::Error::Lex(all) => all.first().map(|(expected, found)| (expected.as_str(), *found))?,
        load::Error::Parse(all) => all.first().map(|(expected, found)| (expected.as_str(), *found))?,
    };
    Some(format!(
        "expected {expected} {}",
        if found.is_empty() { "at its end".into() } else { format!("at {found:?}") }
    ))
}
