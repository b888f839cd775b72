//! Torque's `EaseF`: the description of an easing function.

use convar_core::internal::walk::{Member, Record};

use crate::cells::stored;
use crate::geometry::Row;
use crate::optional_tail::{OptionalTail, ShortForm};

/// An easing function: `direction curve [parameter0 parameter1]`, where the first two are the
/// discriminants of their enums. convar stores it and does not evaluate it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ease {
    /// Which ends of the interval are eased.
    pub direction: EaseDirection,
    /// The shape of the function.
    pub curve: EaseCurve,
    /// The arguments of `curve`. Each is -1 if it was omitted.
    pub parameters: [f32; 2],
}

/// Which ends of the interval an [`Ease`] affects. The discriminants are Torque's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum EaseDirection {
    /// Both ends.
    InOut,
    /// The start.
    In,
    /// The end.
    Out,
}

/// The shape of an [`Ease`]. The discriminants are Torque's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum EaseCurve {
    /// Constant speed.
    Linear,
    /// `t²`.
    Quadratic,
    /// `t³`.
    Cubic,
    /// `t⁴`.
    Quartic,
    /// `t⁵`.
    Quintic,
    /// A segment of a sine wave.
    Sinusoidal,
    /// A power of two.
    Exponential,
    /// A quarter of a circle.
    Circular,
    /// A damped oscillation. It uses both parameters.
    Elastic,
    /// An overshoot. It uses the first parameter.
    Back,
    /// A series of decaying bounces.
    Bounce,
}

const DEFAULT_PARAMETERS: [f32; 2] = [-1.0; 2];
const DIRECTIONS: [EaseDirection; 3] =
    [EaseDirection::InOut, EaseDirection::In, EaseDirection::Out];
const CURVES: [EaseCurve; 11] = [
    EaseCurve::Linear,
    EaseCurve::Quadratic,
    EaseCurve::Cubic,
    EaseCurve::Quartic,
    EaseCurve::Quintic,
    EaseCurve::Sinusoidal,
    EaseCurve::Exponential,
    EaseCurve::Circular,
    EaseCurve::Elastic,
    EaseCurve::Back,
    EaseCurve::Bounce,
];

impl Ease {
    /// An easing function with both parameters omitted.
    pub const fn new(direction: EaseDirection, curve: EaseCurve) -> Self {
        Self { direction, curve, parameters: DEFAULT_PARAMETERS }
    }

    fn to_numbers(self) -> [f32; 4] {
        let [first, second] = self.parameters;
        [f32::from(self.direction as u8), f32::from(self.curve as u8), first, second]
    }

    fn from_numbers([direction, curve, parameters @ ..]: [f32; 4]) -> Option<Self> {
        Some(Self {
            direction: DIRECTIONS
                .into_iter()
                .find(|&variant| f32::from(variant as u8) == direction)?,
            curve: CURVES.into_iter().find(|&variant| f32::from(variant as u8) == curve)?,
            parameters,
        })
    }
}

impl Default for Ease {
    fn default() -> Self {
        Self::new(EaseDirection::InOut, EaseCurve::Linear)
    }
}

stored!(Ease as [f32; 4], |ease| ease.to_numbers(), |numbers| Ease::from_numbers(numbers));

impl Row<4> for Ease {
    type Number = f32;
    const RECORD: &'static Record = &Record {
        name: "Ease",
        variant: None,
        members: &[
            Member { name: "direction", help: "", is_id: false },
            Member { name: "curve", help: "", is_id: false },
            Member { name: "parameter0", help: "", is_id: false },
            Member { name: "parameter1", help: "", is_id: false },
        ],
    };
}

impl ShortForm<4> for Ease {
    const DEFAULT_TAIL: &'static [f32] = &DEFAULT_PARAMETERS;
    const SYNTAX: &'static str =
        "a direction from 0 to 2, a curve from 0 to 10, and optionally two parameters";
}

crate::console_value!(Ease => OptionalTail<Ease, 4>);
