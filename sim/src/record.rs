//! Declares the model's structs so that each field's default is stated once.

use serde::{Deserialize, Deserializer};

/// A field that a file may leave out. Unlike `Option`, it adds nothing to the field's syntax.
pub(crate) struct Given<T>(pub(crate) Option<T>);

impl<T> Default for Given<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Given<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(|value| Self(Some(value)))
    }
}

/// Declares a struct with public fields that can gain more in a later release.
///
/// `required` fields are the arguments of `new` and are always written. `optional` ones are left
/// out of a file while they hold their default, so **a released default can never change**.
/// A struct with only optional fields gets `Default` in place of `new`. Unknown fields are errors.
///
/// Every field joins the walk over references, so its type has to implement `References`.
macro_rules! record {
    ($(#[$meta:meta])* pub struct $name:ident { optional { $($optional:tt)* } }) => {
        record!(@declare $(#[$meta])* $name {} { $($optional)* });
        record!(@default $name { $($optional)* });
    };
    ($(#[$meta:meta])* pub struct $name:ident { required { $($required:tt)* } optional { $($optional:tt)* } }) => {
        record!(@declare $(#[$meta])* $name { $($required)* } { $($optional)* });
        record!(@new $name { $($required)* } { $($optional)* });
    };
    (@default $name:ident { $($(#[$om:meta])* $o:ident: $ot:ty = $default:expr,)* }) => {
        impl Default for $name {
            fn default() -> Self {
                Self { $($o: $default,)* }
            }
        }
    };
    (@new $name:ident
        { $($(#[$rm:meta])* $r:ident: $rt:ty,)* }
        { $($(#[$om:meta])* $o:ident: $ot:ty = $default:expr,)* }
    ) => {
        impl $name {
            /// Makes one with every other field at its default.
            pub fn new($($r: $rt),*) -> Self {
                Self { $($r,)* $($o: $default,)* }
            }
        }
    };
    (@declare $(#[$meta:meta])* $name:ident
        { $($(#[$rm:meta])* $r:ident: $rt:ty,)* }
        { $($(#[$om:meta])* $o:ident: $ot:ty = $default:expr,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$rm])* pub $r: $rt,)*
            $($(#[$om])* pub $o: $ot,)*
        }

        impl $crate::building::References for $name {
            fn visit<'a>(&'a self, visit: &mut dyn FnMut($crate::building::Reference<'a>)) {
                $($crate::building::References::visit(&self.$r, visit);)*
                $($crate::building::References::visit(&self.$o, visit);)*
            }

            fn relink(&mut self, links: &dyn $crate::building::Relink) -> bool {
                // `&` and not `&&`, so that every field is relinked even if one cannot stay.
                true $(& $crate::building::References::relink(&mut self.$r, links))*
                    $(& $crate::building::References::relink(&mut self.$o, links))*
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                $(let $o = { let default: $ot = $default; self.$o != default };)*
                let count = <[&str]>::len(&[$(stringify!($r)),*]) $(+ usize::from($o))*;
                let mut fields = serializer.serialize_struct(stringify!($name), count)?;
                $(fields.serialize_field(stringify!($r), &self.$r)?;)*
                $(if $o {
                    fields.serialize_field(stringify!($o), &self.$o)?;
                })*
                fields.end()
            }
        }

        const _: () = {
            type Declared = $name;
            const _: () = {
                // Has the same name, so that serde's messages speak of the real struct.
                #[derive(serde::Deserialize)]
                #[serde(deny_unknown_fields)]
                struct $name {
                    $($r: $rt,)*
                    $(#[serde(default)] $o: $crate::record::Given<$ot>,)*
                }

                impl<'de> serde::Deserialize<'de> for Declared {
                    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                        let read = <$name as serde::Deserialize>::deserialize(from)?;
                        Ok(Self {
                            $($r: read.$r,)*
                            $($o: match read.$o.0 { Some(given) => given, None => $default },)*
                        })
                    }
                }
            };
        };
    };
}

/// Declares a plain choice with the words that users see for each alternative.
macro_rules! choice {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$vm:meta])* $variant:ident = $label:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $(#[doc = $label] #[doc = ""] $(#[$vm])* $variant,)*
        }

        impl $name {
            /// Every alternative, in the order a menu lists them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// What users call it.
            pub fn label(self) -> &'static str {
                match self {
                    $(Self::$variant => $label,)*
                }
            }
        }

        no_references!($name);

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str(self.label())
            }
        }
    };
}

/// Declares that these types name no floor, well, group, car, material or file.
macro_rules! no_references {
    ($($name:ty),* $(,)?) => {$(
        impl $crate::building::References for $name {
            #[inline]
            fn visit<'a>(&'a self, _: &mut dyn FnMut($crate::building::Reference<'a>)) {}

            #[inline]
            fn relink(&mut self, _: &dyn $crate::building::Relink) -> bool {
                true
            }
        }
    )*};
}

/// Walks the fields of an enum's variants. Every variant has to be listed, with a name for each field.
macro_rules! variant_references {
    ($name:ident { $($variant:ident $(($($field:ident),*))?),* $(,)? }) => {
        impl $crate::building::References for $name {
            fn visit<'a>(&'a self, visit: &mut dyn FnMut($crate::building::Reference<'a>)) {
                match self {
                    $(Self::$variant $(($($field),*))? => {
                        $($($crate::building::References::visit($field, visit);)*)?
                    })*
                }
            }

            fn relink(&mut self, links: &dyn $crate::building::Relink) -> bool {
                match self {
                    $(Self::$variant $(($($field),*))? => {
                        true $($(& $crate::building::References::relink($field, links))*)?
                    })*
                }
            }
        }
    };
}
