//! Finds the expressions of one source file that may be defaults.

use proc_macro2::{TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Ident, Token};

use crate::syntax::{Node, NodeKind, Path, TypeNode, format_member};

/// What an expression is the default of.
#[derive(PartialEq)]
pub enum Subject {
    /// The variable of `console_field!` with this name.
    Variable(String),
    /// A struct and its field, which has `#[console(default = …)]`.
    Field(String, String),
    /// A struct, whose `Default::default` consists of the expression.
    Struct(String),
    /// A call of `Settings::new`, with its prefix if that is a string literal.
    Settings(Option<String>),
}

pub struct Declaration {
    pub subject: Subject,
    /// The line of the identifier or of the call.
    pub line: usize,
    /// For a variable, its own `#[cfg]` attributes, after [`remove_whitespace`].
    pub cfg: String,
    pub ty: Option<TypeNode>,
    pub value: Node,
}

/// Lists the declarations of `text`, with offsets into it.
///
/// # Errors
/// Fails if `text`, or a `console_field!` in it, has a syntax error.
pub fn parse_declarations(text: &str) -> syn::Result<Vec<Declaration>> {
    // `syn` would remove these before it counts offsets.
    let is_shebang = text.starts_with("#!") && !text[2..].trim_start().starts_with('[');
    let header_length = match text.starts_with('\u{feff}') {
        true => '\u{feff}'.len_utf8(),
        false if is_shebang => text.find('\n').unwrap_or(text.len()),
        false => 0,
    };
    let file = syn::parse_str(&(" ".repeat(header_length) + &text[header_length..]))?;
    let mut collector = Collector::default();
    collector.visit_file(&file);
    collector.error.map_or(Ok(collector.declarations), Err)
}

#[derive(Default)]
struct Collector {
    declarations: Vec<Declaration>,
    error: Option<syn::Error>,
}

impl Collector {
    fn add(&mut self, subject: Subject, line: usize, ty: Option<&syn::Type>, value: &Expr) {
        let (ty, value) = (ty.map(TypeNode::from_syn), Node::from_syn(value));
        self.declarations.push(Declaration { subject, line, cfg: String::new(), ty, value });
    }

    /// Parses the body of a `console_field!`.
    fn parse_block(&mut self, input: ParseStream) -> syn::Result<()> {
        let prefix = find_text_option(&input.call(Attribute::parse_inner)?, "prefix");
        while !input.is_empty() {
            let (attributes, _): (_, syn::Visibility) =
                (input.call(Attribute::parse_outer)?, input.parse()?);
            let (keyword, ident, _, ty): (_, Ident, Token![:], _) =
                (input.call(Ident::parse_any)?, input.parse()?, input.parse()?, input.parse()?);
            let (_, value, _): (Token![=], _, Token![;]) =
                (input.parse()?, input.parse()?, input.parse()?);
            let name = find_text_option(&attributes, "name")
                .unwrap_or_else(|| ident.unraw().to_string().to_ascii_lowercase());
            if keyword == "static" {
                let subject = Subject::Variable(prefix.clone().unwrap_or_default() + &name);
                self.declarations.push(Declaration {
                    subject,
                    line: ident.span().start().line,
                    cfg: format_cfg(&attributes),
                    ty: Some(TypeNode::from_syn(&ty)),
                    value: Node::from_syn(&value),
                });
            }
        }
        Ok(())
    }

    /// Finds each `console_field!` in the input of another macro, such as `cfg_select!`.
    fn search_tokens(&mut self, tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let TokenTree::Group(group) = token else { continue };
            match &tokens[..index] {
                // In `macro_rules!` it may have metavariables, so an error only ends the block.
                [.., TokenTree::Ident(name), TokenTree::Punct(_)] if name == "console_field" => {
                    let _ = (|input: ParseStream| self.parse_block(input)).parse2(group.stream());
                }
                _ => self.search_tokens(group.stream()),
            }
        }
    }
}

impl Visit<'_> for Collector {
    fn visit_macro(&mut self, invocation: &syn::Macro) {
        if Path::from_syn(&invocation.path).name != "console_field" {
            return self.search_tokens(invocation.tokens.clone());
        }
        let result = invocation.parse_body_with(|input: ParseStream| self.parse_block(input));
        self.error = self.error.take().or(result.err());
    }

    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        for (field, member) in item.fields.iter().zip(item.fields.members()) {
            if let Some(value) = find_option(&field.attrs, "default") {
                let subject =
                    Subject::Field(item.ident.unraw().to_string(), format_member(&member));
                let span = field.ident.as_ref().map_or_else(|| field.ty.span(), Ident::span);
                self.add(subject, span.start().line, Some(&field.ty), &value);
            }
        }
    }

    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        if let [syn::ImplItem::Fn(function)] = &item.items[..]
            && function.sig.ident == "default"
            && let [syn::Stmt::Expr(value, None)] = &function.block.stmts[..]
            && let Some(path) = TypeNode::from_syn(&item.self_ty).path
        {
            self.add(
                Subject::Struct(path.name),
                function.sig.ident.span().start().line,
                None,
                value,
            );
        }
        visit::visit_item_impl(self, item);
    }

    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        if let Expr::Path(callee) = &*call.func
            && let path = Path::from_syn(&callee.path)
            && path.qualifier.rsplit("::").next() == Some("Settings")
            && matches!(&*path.name, "new" | "try_new")
            && let [prefix, value] = call.args.iter().collect::<Vec<_>>()[..]
        {
            self.add(Subject::Settings(read_text(prefix)), callee.span().start().line, None, value);
        }
        visit::visit_expr_call(self, call);
    }
}

/// The compiler and `syn` print tokens with different spacing.
pub fn remove_whitespace(text: &str) -> String {
    text.split_whitespace().collect()
}

fn format_cfg(attributes: &[Attribute]) -> String {
    let lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists
        .filter(|list| list.path.is_ident("cfg"))
        .map(|list| remove_whitespace(&format!("#[cfg({})]", list.tokens)))
        .collect()
}

/// The value of the option `key = value` in a `#[console(…)]` among `attributes`.
fn find_option(attributes: &[Attribute], key: &str) -> Option<Expr> {
    let parse_options = |input: ParseStream| {
        let mut value = None;
        // The other options may be types or expressions, so they are skipped token by token.
        let mut is_option_start = true;
        while !input.is_empty() {
            let token: TokenTree = input.parse()?;
            if is_option_start
                && matches!(&token, TokenTree::Ident(ident) if ident == key)
                && input.parse::<Option<Token![=]>>()?.is_some()
            {
                value = Some(input.parse()?);
            }
            is_option_start = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == ',');
        }
        Ok(value)
    };
    let mut attributes = attributes.iter().filter(|attribute| attribute.path().is_ident("console"));
    attributes.find_map(|attribute| attribute.parse_args_with(parse_options).ok()?)
}

fn find_text_option(attributes: &[Attribute], key: &str) -> Option<String> {
    read_text(&find_option(attributes, key)?)
}

fn read_text(expression: &Expr) -> Option<String> {
    if let NodeKind::Text(text) = Node::from_syn(expression).kind { Some(text) } else { None }
}
