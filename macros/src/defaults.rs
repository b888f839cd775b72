//! Implements `Default` for a struct whose members have `#[console(default = …)]`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{DeriveInput, Expr, Lit, Result};

use crate::attributes::Options;
use crate::rules::{check_default, ungrouped};

/// `fields` has each field of the struct, with its options. Without any `default` the result is empty.
pub fn expand_default(
    input: &DeriveInput,
    fields: &[(&syn::Member, &syn::Type, &Options)],
) -> Result<TokenStream> {
    if fields.iter().all(|(.., options)| options.default.is_none()) {
        return Ok(TokenStream::new());
    }
    let mut initializers = Vec::new();
    for (field, ty, options) in fields {
        let Some(value) = &options.default else {
            initializers
                .push(quote_spanned!(ty.span()=> #field: ::core::default::Default::default()));
            continue;
        };
        check_default(options, value)?;
        // As in `console_field!`, `"text"` stands for a `String` and `&[…]` for a `Vec`.
        initializers.push(match ungrouped(value) {
            Expr::Lit(syn::ExprLit { lit: Lit::Str(_), .. }) | Expr::Reference(_) => {
                quote_spanned!(value.span()=> #field: ::core::convert::From::from(#value))
            }
            _ => quote!(#field: #value),
        });
    }
    let (ty, (parameters, arguments, bounds)) = (&input.ident, input.generics.split_for_impl());
    Ok(quote! {
        impl #parameters ::core::default::Default for #ty #arguments #bounds {
            fn default() -> Self {
                Self { #(#initializers),* }
            }
        }
    })
}
