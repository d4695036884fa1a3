//! The things on screen that a theme can style.

macro_rules! roles {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum Role {
            #[default]
            $($variant,)*
        }

        impl Role {
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            /// The role's key in a theme file.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

roles! {
    Text "text",
    Muted "muted",
    Title "title",
    Border "border",
    Focus "focus",
    Chosen "chosen",
    Recommended "recommended",
    Note "note",
    Warning "warning",
    Error "error",
    Key "key",
    ActiveTab "active_tab",
    Heading "heading",
    Link "link",
    Quote "quote",
    InlineCode "inline_code",
    Keyword "code.keyword",
    String "code.string",
    Comment "code.comment",
    Constant "code.constant",
    Function "code.function",
    Type "code.type",
    Inserted "code.inserted",
    Deleted "code.deleted",
}

impl Role {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.name() == name)
    }
}
