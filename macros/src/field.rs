//! `console_field!`: each variable becomes a static, and the block one registration.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Attribute, Error, Expr, Ident, Result, Token, Type, Visibility};

use crate::attributes::{FLAGS, METADATA, Options, VALUE_RULES, checked_name, help};
use crate::rules::{check_default, expand_option, rules, ungrouped};

pub struct Block {
    krate: TokenTree,
    attributes: Vec<Attribute>,
    declarations: Vec<Declaration>,
}

struct Declaration {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    is_variable: bool,
    ident: Ident,
    ty: Type,
    /// A variable's default, or a field's path.
    value: Expr,
}

impl Parse for Block {
    fn parse(input: ParseStream) -> Result<Self> {
        let (krate, attributes) = (input.parse()?, input.call(Attribute::parse_inner)?);
        let declarations = std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse()))
            .collect::<Result<_>>()?;
        Ok(Self { krate, attributes, declarations })
    }
}

impl Parse for Declaration {
    fn parse(input: ParseStream) -> Result<Self> {
        let (attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
        let keyword = input.call(Ident::parse_any)?;
        if keyword != "static" && keyword != "field" {
            let message =
                "expected `static NAME: Type = default;` or `field name: Type = Root.path;`";
            return Err(Error::new(keyword.span(), message));
        }
        if input.peek(Token![mut]) {
            return Err(input.error("leave out `mut`: a variable is changed through `set`"));
        }
        let (ident, _, ty): (Ident, Token![:], _) =
            (input.parse()?, input.parse()?, input.parse()?);
        input
            .parse::<Token![=]>()
            .map_err(|_| Error::new(ident.span(), format!("`{ident}` needs a value: `= …;`")))?;
        let (value, _): (_, Token![;]) = (input.parse()?, input.parse()?);
        Ok(Self { attributes, visibility, is_variable: keyword == "static", ident, ty, value })
    }
}

impl Block {
    pub fn expand(&self) -> TokenStream {
        let (mut items, mut handles) = (TokenStream::new(), Vec::new());
        let shared = Options::of(&self.attributes, &[&["prefix"], &FLAGS]).and_then(|shared| {
            checked_name(shared.prefix.as_ref(), String::new())?;
            Ok(shared)
        });
        let shared = shared.unwrap_or_else(|error| {
            items.extend(error.into_compile_error());
            Options::default()
        });
        for declaration in &self.declarations {
            let expanded = match declaration.is_variable {
                true => self.variable(declaration, &shared, &mut handles),
                false => self.field(declaration, &shared),
            };
            items.extend(expanded.unwrap_or_else(|error| self.stub(declaration, error)));
        }
        let private = self.private(Span::call_site());
        quote!(#[allow(unused_imports)] use #private::FallbackCell as _; #items #private::register!(#private::Registration::Variables(&[#(#handles),*]));)
    }

    /// Errors point at the user's own tokens only if the paths around those have their span.
    fn private(&self, span: Span) -> TokenStream {
        let mut krate = self.krate.clone();
        krate.set_span(krate.span().located_at(span));
        quote_spanned!(span=> #krate::__private)
    }

    /// Keeps the static in being, so that one mistake gives one error.
    fn stub(&self, declaration: &Declaration, error: Error) -> TokenStream {
        let Declaration { visibility, ident, ty, is_variable, .. } = declaration;
        let (private, error) = (self.private(ty.span()), error.into_compile_error());
        if *is_variable {
            quote!(#visibility static #ident: #private::VarOf<#ty> = { #error };)
        } else {
            error
        }
    }

    fn variable(
        &self,
        declaration: &Declaration,
        shared: &Options,
        handles: &mut Vec<TokenStream>,
    ) -> Result<TokenStream> {
        let Declaration { attributes, visibility, ident, ty, value, .. } = declaration;
        let mut options =
            Options::of(attributes, &[&["name", "on_change"], &VALUE_RULES, &FLAGS, &METADATA])?;
        options.given.extend(shared.given.iter().cloned());
        options.latch_group = options.latch_group.or_else(|| shared.latch_group.clone());
        for (old_name, _) in &options.renames {
            checked_name(Some(old_name), String::new())?;
        }
        check_default(&options, value)?;
        let (name, help) = (declaration.name(&options, shared)?, help(attributes));

        let span = options.with.as_ref().map_or_else(|| ty.span(), Spanned::span);
        let private = self.private(span);
        let marker = match &options.with {
            Some(with) => quote_spanned!(span=> #private::TypeWith<#with, #ty>),
            None => quote_spanned!(span=> <#ty as #private::ConsoleValue>::Type),
        };
        // A slice with a call in it, such as `&[Duration::from_secs(1)]`, is only `'static` as a constant.
        // Inside an `Option`, an array or a tuple, it also needs the expected type to be coerced.
        let has_borrow = !matches!(ungrouped(value), Expr::Lit(_))
            && value.to_token_stream().to_string().contains('&');
        let default = if has_borrow {
            quote!(::core::convert::identity::<#private::InitOf<#marker>>(const { #value }))
        } else {
            quote!(#value)
        };
        let seed = quote_spanned!(span=> &<<#marker as #private::ConsoleType>::Cell>::create_default(#default));
        // A literal is promoted by itself, and a constant for each would slow the build.
        let seed = if let Expr::Lit(_) = ungrouped(value) { seed } else { quote!(const { #seed }) };
        let settings = self.settings(&options, ty)?;
        let at_name = self.private(ident.span());
        // With the parentheses the call has only spans of the user's, so its location is the name's line.
        let new =
            quote_spanned!(ident.span()=> (#at_name::Var::new)(#name, #help, #seed, #settings));

        let kept = attributes.iter().filter(|attribute| !attribute.path().is_ident("console"));
        let closures = ["validate", "on_change", "renamed_from"]
            .iter()
            .any(|name| options.has(name))
            .then(|| quote!(#[allow(clippy::redundant_closure_call)]));
        let head = quote!(#(#kept)* #closures #visibility static #ident);
        let (cfgs, item) =
            (declaration.cfgs(), quote_spanned!(span=> #head: #private::Var<#marker> = #new;));
        let anchor = (!cfgs.is_empty()).then(|| {
            let (private, text) = (self.private(Span::call_site()), cfgs.to_string());
            quote!(#cfgs #private::register_source_anchor!(#name, #text);)
        });
        let item = quote!(#item #anchor);
        if !options.has("dev") {
            handles.push(quote!(#cfgs &#ident.erased));
            return Ok(item);
        }
        Ok(quote! {
            #private::if_shipping! {
                { #head: #private::Constant<#marker> = #private::Constant::new(#seed); }
                { #item #cfgs #private::register!(#private::Registration::Variables(&[&#ident.erased])); }
            }
        })
    }

    /// The variable's `&Options`.
    fn settings(&self, options: &Options, ty: &Type) -> Result<TokenStream> {
        let private = self.private(Span::call_site());
        let rules = rules(options, &private)?;
        if rules.is_none() && options.validate.is_none() && options.on_change.is_none() {
            return Ok(quote!(&#private::NO_OPTIONS));
        }
        let rules = rules.unwrap_or_else(|| quote!(#private::Constraints::NONE));
        let call = |function: &Expr| quote_spanned!(function.span()=> (#function)(#private::downcast::<#ty>(value)));
        let optional = |closure: Option<TokenStream>| expand_option(closure, &private);
        let validate = optional(options.validate.as_ref().map(|function| {
            let call = call(function);
            quote_spanned!(function.span()=> &|value| #private::Verdict::into_result(#call))
        }));
        let on_change = optional(options.on_change.as_ref().map(|function| {
            let call = call(function);
            quote_spanned!(function.span()=> |value| #call)
        }));
        Ok(
            quote!(const { &#private::Options { constraints: #rules, validate: #validate, on_change: #on_change } }),
        )
    }

    fn field(&self, declaration: &Declaration, shared: &Options) -> Result<TokenStream> {
        let Declaration { attributes, ty, value, .. } = declaration;
        let options = Options::of(attributes, &[&["name"], &VALUE_RULES, &FLAGS])?;
        if let Some(rule) = options.given.iter().find(|given| *given != "name") {
            return Err(Error::new(
                rule.span(),
                "put this on the member itself, so that its path has the rule too",
            ));
        }
        let (name, help) = (declaration.name(&options, shared)?, help(attributes));
        let (root, access, path) = split_path(value)?;
        let (private, cfgs) = (self.private(Span::call_site()), declaration.cfgs());
        let typed = quote_spanned!(ty.span()=> &root #access);
        let check = quote_spanned!(ty.span()=> const _: fn(&#root) -> &#ty = |root| #typed;);
        Ok(quote! {
            #cfgs #check
            #cfgs #private::register!(#private::Registration::Other(&#private::Field::of::<#root>(#name, #help, #path)));
        })
    }
}

impl Declaration {
    fn name(&self, options: &Options, shared: &Options) -> Result<String> {
        let own = checked_name(
            options.name.as_ref(),
            self.ident.unraw().to_string().to_ascii_lowercase(),
        )?;
        Ok(shared.prefix.as_ref().map(syn::LitStr::value).unwrap_or_default() + &own)
    }

    fn cfgs(&self) -> TokenStream {
        self.attributes
            .iter()
            .filter(|attribute| attribute.path().is_ident("cfg"))
            .map(ToTokens::to_token_stream)
            .collect()
    }
}

/// Splits `Game.players[0].hp` into its root, the rest as Rust, and the rest as a console path.
fn split_path(expr: &Expr) -> Result<(&Expr, TokenStream, String)> {
    let (base, access, step) = match ungrouped(expr) {
        Expr::Path(_) => return Ok((expr, TokenStream::new(), String::new())),
        Expr::Field(syn::ExprField { base, member, .. }) => (
            base,
            quote!(.#member),
            format!(".{}", member.to_token_stream().to_string().trim_start_matches("r#")),
        ),
        Expr::Index(syn::ExprIndex { expr, index, .. }) if matches!(**index, Expr::Lit(_)) => {
            (expr, quote!([#index]), format!("[{}]", index.to_token_stream()))
        }
        _ => {
            return Err(Error::new_spanned(
                expr,
                "expected a path from a root type, such as `Game.player.hp`",
            ));
        }
    };
    let (root, before, path) = split_path(base)?;
    Ok((root, quote!(#before #access), path + &step))
}
