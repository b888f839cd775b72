//! The part of Rust's expression and type syntax that a literal can have, with byte offsets.
//! Unlike `syn`'s tree, it can leave the thread that parsed it.

use std::ops::Range;

use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Expr, Lit, Token};

/// An expression.
pub struct Node {
    pub range: Range<usize>,
    pub kind: NodeKind,
    /// The operands in source order. The receiver of a method comes first.
    pub children: Vec<Node>,
}

#[derive(PartialEq)]
pub enum NodeKind {
    /// The sign and the decimal digits, and the type suffix.
    Integer(String, String),
    /// Like `Integer`.
    Float(String, String),
    Bool(bool),
    Char(char),
    Text(String),
    Path(Path),
    /// A call of a function or of a tuple constructor.
    Call(Path),
    /// An invocation whose arguments are expressions.
    Macro(Path),
    Method(String),
    /// The names of the fields. A child after theirs is the base expression.
    Struct(Path, Vec<String>),
    Array,
    /// `[item; length]`
    Repeat(usize),
    Tuple,
    Reference,
    BitOr,
    Other,
}

/// A path without generic arguments.
#[derive(Clone, Default, PartialEq)]
pub struct Path {
    /// The text before the last `::`, which may be empty.
    pub qualifier: String,
    /// The last segment, without `r#`.
    pub name: String,
}

/// A type. Only a path type has a `path`, and the items of an array or tuple are its `arguments`.
#[derive(Default)]
pub struct TypeNode {
    pub path: Option<Path>,
    pub arguments: Vec<TypeNode>,
}

impl Path {
    pub fn from_syn(path: &syn::Path) -> Self {
        let mut segments: Vec<_> = path.segments.iter().map(|segment| &segment.ident).collect();
        let name = segments.pop().map(|ident| ident.unraw().to_string()).unwrap_or_default();
        let root = path.leading_colon.map(|_| String::new());
        let segments = root.into_iter().chain(segments.into_iter().map(ToString::to_string));
        Self { qualifier: segments.collect::<Vec<_>>().join("::"), name }
    }

    /// The whole path as Rust source.
    pub fn to_source(&self) -> String {
        match self.qualifier.is_empty() {
            true => self.name.clone(),
            false => format!("{}::{}", self.qualifier, self.name),
        }
    }
}

impl Node {
    pub fn from_syn(expr: &Expr) -> Self {
        let convert_all = |items: &Punctuated<Expr, Token![,]>| -> Vec<Self> {
            items.iter().map(Self::from_syn).collect()
        };
        let (kind, children) = match expr {
            Expr::Paren(paren) => return Self::from_syn(&paren.expr),
            Expr::Lit(literal) => (convert_literal(&literal.lit, ""), Vec::new()),
            Expr::Unary(syn::ExprUnary { op: syn::UnOp::Neg(_), expr, .. })
                if let Expr::Lit(literal) = &**expr
                    && matches!(literal.lit, Lit::Int(_) | Lit::Float(_)) =>
            {
                (convert_literal(&literal.lit, "-"), Vec::new())
            }
            Expr::Path(path) if path.qself.is_none() => {
                (NodeKind::Path(Path::from_syn(&path.path)), Vec::new())
            }
            Expr::Call(call)
                if let Expr::Path(callee) = &*call.func
                    && callee.qself.is_none() =>
            {
                (NodeKind::Call(Path::from_syn(&callee.path)), convert_all(&call.args))
            }
            Expr::Macro(syn::ExprMacro { mac, .. })
                if let Ok(arguments) = mac.parse_body_with(Punctuated::parse_terminated) =>
            {
                (NodeKind::Macro(Path::from_syn(&mac.path)), convert_all(&arguments))
            }
            Expr::MethodCall(call) => {
                let operands = std::iter::once(&*call.receiver).chain(&call.args);
                (NodeKind::Method(call.method.to_string()), operands.map(Self::from_syn).collect())
            }
            Expr::Struct(literal) => {
                let names = literal.fields.iter().map(|field| format_member(&field.member));
                let values = literal.fields.iter().map(|field| &field.expr);
                let operands = values.chain(literal.rest.as_deref()).map(Self::from_syn);
                (
                    NodeKind::Struct(Path::from_syn(&literal.path), names.collect()),
                    operands.collect(),
                )
            }
            Expr::Array(array) => (NodeKind::Array, convert_all(&array.elems)),
            Expr::Repeat(repeat)
                if let Expr::Lit(syn::ExprLit { lit: Lit::Int(length), .. }) = &*repeat.len
                    && let Ok(length) = length.base10_parse::<u16>() =>
            {
                (NodeKind::Repeat(length.into()), vec![Self::from_syn(&repeat.expr)])
            }
            Expr::Tuple(tuple) => (NodeKind::Tuple, convert_all(&tuple.elems)),
            Expr::Reference(reference) => {
                (NodeKind::Reference, vec![Self::from_syn(&reference.expr)])
            }
            Expr::Binary(syn::ExprBinary { op: syn::BinOp::BitOr(_), left, right, .. }) => {
                (NodeKind::BitOr, vec![Self::from_syn(left), Self::from_syn(right)])
            }
            _ => (NodeKind::Other, Vec::new()),
        };
        Self { range: expr.span().byte_range(), kind, children }
    }

    /// Whether it calls a function whose last path segment is `name`.
    pub fn is_call_of(&self, name: &str) -> bool {
        matches!(&self.kind, NodeKind::Call(path) if path.name == name)
    }

    /// The value of the field `name` of a struct literal.
    pub fn find_field(&self, name: &str) -> Option<&Self> {
        let NodeKind::Struct(_, names) = &self.kind else { return None };
        self.children.get(names.iter().position(|field| field == name)?)
    }

    /// The items of an array, a slice, a `vec!` or a tuple.
    pub fn list_items(&self) -> Option<Vec<&Self>> {
        match &self.kind {
            NodeKind::Array | NodeKind::Tuple => Some(self.children.iter().collect()),
            NodeKind::Macro(path) if path.name == "vec" => Some(self.children.iter().collect()),
            NodeKind::Call(path) if path.to_source() == "Vec::new" => Some(Vec::new()),
            NodeKind::Repeat(length) => Some(vec![&self.children[0]; *length]),
            NodeKind::Reference => self.children[0].list_items(),
            _ => None,
        }
    }
}

/// The identifier or index of a field, without `r#`.
pub fn format_member(member: &syn::Member) -> String {
    match member {
        syn::Member::Named(ident) => ident.unraw().to_string(),
        syn::Member::Unnamed(index) => index.index.to_string(),
    }
}

fn convert_literal(literal: &Lit, sign: &str) -> NodeKind {
    match literal {
        Lit::Int(int) if !int.suffix().starts_with('f') => {
            NodeKind::Integer(format!("{sign}{}", int.base10_digits()), int.suffix().into())
        }
        Lit::Int(int) => {
            NodeKind::Float(format!("{sign}{}", int.base10_digits()), int.suffix().into())
        }
        Lit::Float(float) => {
            NodeKind::Float(format!("{sign}{}", float.base10_digits()), float.suffix().into())
        }
        Lit::Bool(boolean) => NodeKind::Bool(boolean.value),
        Lit::Char(character) => NodeKind::Char(character.value()),
        Lit::Str(text) => {
            // rustc converts CRLF to LF before it tokenizes, so also inside a raw string.
            let source = text.token().to_string().replace("\r\n", "\n");
            syn::parse_str(&source)
                .map_or(NodeKind::Other, |text: syn::LitStr| NodeKind::Text(text.value()))
        }
        _ => NodeKind::Other,
    }
}

impl TypeNode {
    pub fn from_syn(ty: &syn::Type) -> Self {
        match ty {
            syn::Type::Paren(paren) => Self::from_syn(&paren.elem),
            syn::Type::Array(array) => {
                Self { path: None, arguments: vec![Self::from_syn(&array.elem)] }
            }
            syn::Type::Tuple(tuple) => {
                Self { path: None, arguments: tuple.elems.iter().map(Self::from_syn).collect() }
            }
            syn::Type::Path(syn::TypePath { qself: None, path, .. }) => {
                let mut arguments = Vec::new();
                if let Some(syn::PathArguments::AngleBracketed(generics)) =
                    path.segments.last().map(|segment| &segment.arguments)
                {
                    arguments.extend(generics.args.iter().map(|argument| match argument {
                        syn::GenericArgument::Type(ty) => Self::from_syn(ty),
                        _ => Self::default(),
                    }));
                }
                Self { path: Some(Path::from_syn(path)), arguments }
            }
            _ => Self::default(),
        }
    }

    /// The type of the item at `index` of an array, `Vec`, `Option` or tuple.
    pub fn get_item(&self, index: usize) -> Option<&Self> {
        // The arguments of an alias or of another generic type need not be its items.
        let is_container =
            self.path.as_ref().is_none_or(|path| matches!(&*path.name, "Option" | "Vec"));
        let index = if self.arguments.len() == 1 { 0 } else { index };
        self.arguments.get(index).filter(|_| is_container)
    }
}
