//! Turns options into the constant `Constraints` that variables and members share.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Expr, ExprRange, Ident, Lit, RangeLimits, Result, UnOp};

use crate::attributes::{FLAGS, METADATA, Options, check_name, checked_name};

pub fn flags(options: &Options, private: &TokenStream) -> TokenStream {
    let given = options.given.iter().filter(|given| FLAGS.iter().any(|flag| *given == flag));
    let names = given.map(|flag| Ident::new(&flag.to_string().to_uppercase(), flag.span()));
    quote!(#private::Flags::empty() #(.union(#private::Flags::#names))*)
}

/// A `Constraints` expression, or `None` where the options state none.
pub fn rules(options: &Options, private: &TokenStream) -> Result<Option<TokenStream>> {
    let flagged = FLAGS.iter().any(|flag| options.has(flag));
    let metadata = expand_metadata(options, private)?;
    if !flagged && metadata.is_none() && options.range.is_none() && options.field_data.is_none() {
        return Ok(None);
    }
    let flags = flags(options, private);
    let range = match &options.range {
        None => quote!(#private::None),
        Some(range) => {
            let range = as_range(range)?;
            let (start, end) =
                (bound(range.start.as_deref(), private), bound(range.end.as_deref(), private));
            let inclusive = matches!(range.limits, RangeLimits::Closed(_));
            quote!(#private::Some(const { &#private::Range::new(#start, #end, #inclusive) }))
        }
    };
    let field = match &options.field_data {
        None => quote!(None),
        Some((key, mask)) if key == "mask" => quote!(Mask((#mask) as u64)),
        Some((key, table)) => {
            let rows = table_rows(table, private)?;
            if key == "bits" { quote!(Bits(&[#(#rows),*])) } else { quote!(Choices(&[#(#rows),*])) }
        }
    };
    let metadata = expand_option(metadata, private);
    Ok(Some(
        quote!(#private::Constraints { flags: #flags, range: #range, field: #private::FieldData::#field, metadata: #metadata }),
    ))
}

pub fn expand_option(value: Option<impl ToTokens>, private: &TokenStream) -> TokenStream {
    value.map_or_else(|| quote!(#private::None), |value| quote!(#private::Some(#value)))
}

/// A `Completer` that calls `function`.
pub fn expand_completer(function: &Expr, private: &TokenStream) -> TokenStream {
    quote_spanned!(function.span()=> |__find_root| #private::CandidateSource::list_candidates(#function, __find_root))
}

/// A `&Metadata` expression, or `None` where the options state none.
fn expand_metadata(options: &Options, private: &TokenStream) -> Result<Option<TokenStream>> {
    if options.latch_group.is_none() && !METADATA.iter().any(|name| options.has(name)) {
        return Ok(None);
    }
    if let Some(step) = &options.step
        && literal(step).is_some_and(|step| step.value() <= 0.0)
    {
        return Err(Error::new_spanned(step, "`step` must be above zero"));
    }
    let label = expand_option(options.label.as_ref(), private);
    let (step, is_logarithmic) =
        (bound(options.step.as_ref(), private), options.has("logarithmic"));
    let group = checked_name(options.latch_group.as_ref(), String::new())?;
    let complete = options.complete.as_ref().map(|function| expand_completer(function, private));
    let complete = expand_option(complete, private);
    let mut renames = Vec::new();
    for (name, convert) in &options.renames {
        // `Settings` reads a leading `::` as the start of a full name.
        check_name(name, name.value().trim_start_matches("::").into())?;
        let convert = convert.as_ref().map(|function| {
            quote_spanned!(function.span()=> |__text| #private::Converted::into_text((#function)(__text)))
        });
        let convert = expand_option(convert, private);
        renames.push(quote!(#private::Rename { name: #name, convert: #convert }));
    }
    Ok(Some(quote!(const { &#private::Metadata {
        label: #label,
        step: #step,
        is_logarithmic: #is_logarithmic,
        latch_group: #group,
        renames: &[#(#renames),*],
        complete: #complete,
    } })))
}

fn as_range(expr: &Expr) -> Result<&ExprRange> {
    let Expr::Range(range) = ungrouped(expr) else {
        return Err(Error::new_spanned(expr, "expected a range, such as `0.0..=1.0` or `1..`"));
    };
    match (range.start.as_deref().and_then(literal), range.end.as_deref().and_then(literal)) {
        (Some(start), Some(end)) if start.value() > end.value() => {
            Err(Error::new_spanned(expr, "this range is empty"))
        }
        _ => Ok(range),
    }
}

fn table_rows(table: &Expr, private: &TokenStream) -> Result<Vec<TokenStream>> {
    let malformed = |at: &Expr| {
        Error::new_spanned(at, r#"expected a table, such as `[("low", 0), ("high", 1)]`"#)
    };
    let Expr::Array(rows) = ungrouped(table) else { return Err(malformed(table)) };
    let row = |row: &Expr| match row {
        Expr::Tuple(pair) if pair.elems.len() == 2 => {
            let (name, value) = (&pair.elems[0], &pair.elems[1]);
            Ok(quote!(#private::Choice { name: #name, value: (#value) as i128 }))
        }
        _ => Err(malformed(row)),
    };
    rows.elems.iter().map(row).collect()
}

fn bound(end: Option<&Expr>, private: &TokenStream) -> TokenStream {
    let Some(end) = end else { return quote!(#private::Bound::Open) };
    let number = match literal(end) {
        Some(Numeral::Int(int)) => quote!(Int(#int)),
        Some(Numeral::Float(float)) => {
            let float = Literal::f64_suffixed(float);
            quote!(F64(#float))
        }
        None => return quote_spanned!(end.span()=> #private::Bound::Constant(&const { #end })),
    };
    quote!(#private::Bound::Literal(#private::Number::#number))
}

#[derive(Clone, Copy)]
enum Numeral {
    Int(i128),
    Float(f64),
}

impl Numeral {
    fn value(self) -> f64 {
        match self {
            Self::Int(int) => int as f64,
            Self::Float(float) => float,
        }
    }
}

/// A `macro_rules!` macro passes an expression on in an invisible group.
pub fn ungrouped(expr: &Expr) -> &Expr {
    match expr {
        Expr::Group(group) => ungrouped(&group.expr),
        _ => expr,
    }
}

fn literal(expr: &Expr) -> Option<Numeral> {
    match ungrouped(expr) {
        Expr::Lit(literal) => match &literal.lit {
            Lit::Int(int) => int.base10_parse().ok().map(Numeral::Int),
            Lit::Float(float) => float
                .base10_parse()
                .ok()
                .filter(|float: &f64| float.is_finite())
                .map(Numeral::Float),
            _ => None,
        },
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
            Some(match literal(&unary.expr)? {
                Numeral::Int(int) => Numeral::Int(-int),
                Numeral::Float(float) => Numeral::Float(-float),
            })
        }
        _ => None,
    }
}

/// Refuses a literal default outside a literal range. Others are checked at start-up, and so is
/// any with a `with`, whose range may be in another unit.
pub fn check_default(options: &Options, default: &Expr) -> Result<()> {
    let (Some(range), None) = (&options.range, &options.with) else { return Ok(()) };
    let range = as_range(range)?;
    let end = |end: &Option<Box<Expr>>| end.as_deref().and_then(literal).map(Numeral::value);
    let closed = matches!(range.limits, RangeLimits::Closed(_));
    let outside = |value: f64| {
        end(&range.start).is_some_and(|min| value < min)
            || end(&range.end).is_some_and(|max| value > max || (value == max && !closed))
    };
    let numbers: Vec<&Expr> = match ungrouped(default) {
        Expr::Array(array) => array.elems.iter().collect(),
        Expr::Repeat(repeat) => vec![&repeat.expr],
        other => vec![other],
    };
    match numbers.into_iter().find(|number| literal(number).is_some_and(|n| outside(n.value()))) {
        Some(number) => Err(Error::new_spanned(number, "the default is outside the range")),
        None => Ok(()),
    }
}
