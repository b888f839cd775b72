//! Parses `#[console(…)]` and doc comments.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Error, Expr, Ident, LitStr, Path, Result, Token, Type, parenthesized};

/// The options that become `Flags`.
pub const FLAGS: [&str; 9] =
    ["archive", "readonly", "init", "latch", "cheat", "secret", "replicated", "hidden", "dev"];

/// The options that say which values a place takes.
pub const VALUE_RULES: [&str; 6] = ["range", "with", "validate", "choices", "bits", "mask"];

/// The options that become `Metadata`, together with the group of a `latch`.
pub const METADATA: [&str; 5] = ["label", "step", "logarithmic", "complete", "renamed_from"];

/// The options that may be given more than once.
const REPEATABLE: [&str; 5] = ["alias", "when", "bit", "property", "renamed_from"];

/// Every option of every macro. Each macro says which it allows.
#[derive(Clone, Default)]
pub struct Options {
    /// The name of each option that was given, for its span.
    pub given: Vec<Ident>,
    pub name: Option<LitStr>,
    pub prefix: Option<LitStr>,
    pub help: Option<LitStr>,
    pub example: Option<LitStr>,
    pub aliases: Vec<LitStr>,
    pub krate: Option<Path>,
    pub item: Option<Ident>,
    pub with: Option<Type>,
    pub range: Option<Expr>,
    /// The value of `choices`, `bits` or `mask`.
    pub field_data: Option<(Ident, Expr)>,
    pub validate: Option<Expr>,
    pub on_change: Option<Expr>,
    pub default: Option<Expr>,
    pub get: Option<Expr>,
    pub set: Option<Expr>,
    pub label: Option<LitStr>,
    pub step: Option<Expr>,
    pub complete: Option<Expr>,
    pub latch_group: Option<LitStr>,
    /// Each old name, with its `convert` function.
    pub renames: Vec<(LitStr, Option<Expr>)>,
    pub when: Vec<Expr>,
    pub bits: Vec<(Ident, Expr)>,
    pub properties: Vec<(Ident, Type, Options)>,
}

impl Options {
    pub fn of(attributes: &[Attribute], allowed: &[&[&str]]) -> Result<Self> {
        let mut options = Self::default();
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("console"))
        {
            attribute
                .parse_args_with(|input: ParseStream| options.parse(input, &allowed.concat()))?;
        }
        Ok(options)
    }

    pub fn from_tokens(tokens: TokenStream, allowed: &[&str]) -> Result<Self> {
        let mut options = Self::default();
        (|input: ParseStream| options.parse(input, allowed)).parse2(tokens)?;
        Ok(options)
    }

    pub fn find(&self, name: &str) -> Option<&Ident> {
        self.given.iter().find(|given| *given == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// The path of the module that generated code uses.
    pub fn private(&self) -> TokenStream {
        self.krate
            .as_ref()
            .map_or_else(|| quote!(::convar::__private), |krate| quote!(#krate::__private))
    }

    fn parse(&mut self, input: ParseStream, allowed: &[&str]) -> Result<()> {
        while !input.is_empty() {
            let key = input.call(Ident::parse_any)?;
            let name = key.to_string();
            if !allowed.contains(&name.as_str()) {
                let message =
                    format!("unknown option `{name}`; here you can use {}", allowed.join(", "));
                return Err(Error::new(key.span(), message));
            }
            if self.has(&name) && !REPEATABLE.contains(&name.as_str()) {
                return Err(Error::new(key.span(), format!("`{name}` is given twice")));
            }
            self.parse_value(&key, input)?;
            self.given.push(key);
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        Ok(())
    }

    fn parse_value(&mut self, key: &Ident, input: ParseStream) -> Result<()> {
        fn value<T: syn::parse::Parse>(key: &Ident, input: ParseStream) -> Result<Option<T>> {
            let missing = |_| Error::new(key.span(), format!("`{key}` needs a value: `{key} = …`"));
            input.parse::<Token![=]>().map_err(missing)?;
            input.parse().map(Some)
        }
        let inner;
        match key.to_string().as_str() {
            "name" => self.name = value(key, input)?,
            "prefix" => self.prefix = value(key, input)?,
            "help" => self.help = value(key, input)?,
            "example" => self.example = value(key, input)?,
            "alias" => self.aliases.extend(value(key, input)?),
            "crate" => self.krate = value(key, input)?,
            "item" => self.item = value(key, input)?,
            "with" => self.with = value(key, input)?,
            "range" => self.range = value(key, input)?,
            "validate" => self.validate = value(key, input)?,
            "on_change" => self.on_change = value(key, input)?,
            "default" => self.default = value(key, input)?,
            "get" => self.get = value(key, input)?,
            "set" => self.set = value(key, input)?,
            "label" => self.label = value(key, input)?,
            "step" => self.step = value(key, input)?,
            "complete" => self.complete = value(key, input)?,
            "latch" if input.peek(Token![=]) => self.latch_group = value(key, input)?,
            "renamed_from" if input.peek(syn::token::Paren) => {
                parenthesized!(inner in input);
                let (name, mut convert) = (inner.parse()?, None);
                if inner.parse::<Option<Token![,]>>()?.is_some() && !inner.is_empty() {
                    let key: Ident = inner.parse()?;
                    if key != "convert" {
                        return Err(Error::new(key.span(), "expected `convert = path`"));
                    }
                    convert = value(&key, &inner)?;
                    inner.parse::<Option<Token![,]>>()?;
                }
                self.renames.push((name, convert));
            }
            "renamed_from" => self.renames.extend(value(key, input)?.map(|name| (name, None))),
            "when" => self.when.extend(value(key, input)?),
            "choices" | "bits" | "mask" if self.field_data.is_some() => {
                return Err(Error::new(key.span(), "use only one of `choices`, `bits` and `mask`"));
            }
            "choices" | "bits" | "mask" => {
                self.field_data = value(key, input)?.map(|data| (key.clone(), data))
            }
            "bit" => {
                parenthesized!(inner in input);
                let name = inner.parse()?;
                self.bits.extend(value(&name, &inner)?.map(|mask| (name, mask)));
            }
            "property" => {
                parenthesized!(inner in input);
                let (name, _, ty): (Ident, Token![:], _) =
                    (inner.parse()?, inner.parse()?, inner.parse()?);
                inner.parse::<Option<Token![,]>>()?;
                let mut options = Self::default();
                options.parse(
                    &inner,
                    &[&["get", "set", "help", "on_change"][..], &VALUE_RULES, &FLAGS, &METADATA]
                        .concat(),
                )?;
                if options.get.is_none() {
                    return Err(Error::new(name.span(), "a property needs `get = …`"));
                }
                self.properties.push((name, ty, options));
            }
            _ if input.peek(Token![=]) => {
                return Err(Error::new(key.span(), format!("`{key}` takes no value")));
            }
            _ => {}
        }
        Ok(())
    }
}

/// The doc comment as help: each paragraph is one line.
pub fn help(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter(|attribute| attribute.path().is_ident("doc")).filter_map(
        |attribute| match &attribute.meta.require_name_value().ok()?.value {
            Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(line), .. }) => Some(line.value()),
            _ => None,
        },
    );
    let text = lines.collect::<Vec<_>>().join("\n");
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|paragraph| !paragraph.is_empty());
    paragraphs.map(|paragraph| paragraph.join(" ")).collect::<Vec<_>>().join("\n")
}

/// The name that the console knows an item by: the one given, or else `default`.
pub fn checked_name(given: Option<&LitStr>, default: String) -> Result<String> {
    let Some(given) = given else { return Ok(default) };
    check_name(given, given.value())
}

/// Returns `name`, which is spelled in `given`, if it is valid.
pub fn check_name(given: &LitStr, name: String) -> Result<String> {
    let plain = |c: char| c.is_alphanumeric() || c == '_';
    if name.starts_with(plain)
        && name.len() <= 256
        && name.chars().all(|c| plain(c) || ".:-".contains(c))
    {
        return Ok(name);
    }
    Err(Error::new(
        given.span(),
        "a name starts with a letter, a digit or `_`, and may go on with `.`, `:` and `-`",
    ))
}

/// `VeryHard` as `very_hard`, and `HTTPServer` as `http_server`.
pub fn snake_case(ident: &Ident) -> String {
    let identifier = ident.unraw().to_string();
    let name = identifier.to_snake_case();
    let lowercase: String = identifier.chars().flat_map(char::to_lowercase).collect();
    // Saved names are matched ignoring `_`, so no other character may differ from `lowercase`.
    // heck drops combining marks and writes a final sigma as `ς`.
    if name.replace('_', "") == lowercase.replace('_', "") { name } else { lowercase }
}
