//! Every key that the reader knows, with its synonyms.

/// What a key means in a form, a question, an envelope or an elicitation schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Title,
    Intro,
    Timeout,
    Questions,
    Id,
    Header,
    Prompt,
    /// Only in stored forms.
    PromptAsGiven,
    Kind,
    Multi,
    Options,
    OptionNames,
    Default,
    Placeholder,
    AllowText,
    Required,
    Secret,
    Format,
    Minimum,
    Maximum,
    MinLength,
    MaxLength,
    MinSelected,
    MaxSelected,
    Envelope,
    Schema,
    Properties,
    Items,
    /// Part of some tool's shape, and of no use to a dialog.
    Unused,
}

/// Of two synonyms in one object, the one listed first counts.
pub(super) const FIELDS: &[(Field, &[&str])] = &[
    (Field::Title, &["title"]),
    (Field::Intro, &["intro", "context", "description"]),
    (
        Field::Timeout,
        &["timeout_ms", "timeout", "auto_resolution_ms"],
    ),
    (Field::Questions, &["questions"]),
    (Field::Id, &["id", "name"]),
    (Field::Header, &["header", "label"]),
    (Field::Prompt, &["prompt", "question", "text", "message"]),
    (Field::PromptAsGiven, &["prompt_as_given"]),
    (Field::Kind, &["kind", "type"]),
    (
        Field::Multi,
        &["multi_select", "multiple", "multi", "allow_multiple"],
    ),
    (
        Field::Options,
        &[
            "options",
            "choices",
            "follow_up",
            "enum",
            "one_of",
            "any_of",
        ],
    ),
    (Field::OptionNames, &["enum_names"]),
    (Field::Default, &["default", "recommendation", "initial"]),
    (Field::Placeholder, &["placeholder"]),
    (
        Field::AllowText,
        &["allow_text", "allow_freeform", "custom", "allow_other"],
    ),
    (Field::Required, &["required"]),
    (Field::Secret, &["secret", "is_secret"]),
    (Field::Format, &["format"]),
    (Field::Minimum, &["minimum"]),
    (Field::Maximum, &["maximum"]),
    (Field::MinLength, &["min_length"]),
    (Field::MaxLength, &["max_length"]),
    (Field::MinSelected, &["min_selected", "min_items"]),
    (Field::MaxSelected, &["max_selected", "max_items"]),
    (
        Field::Envelope,
        &[
            "tool_input",
            "input",
            "arguments",
            "args",
            "params",
            "parameters",
            "function",
            "function_call",
            "tool_calls",
            "form",
        ],
    ),
    (Field::Schema, &["requested_schema"]),
    (Field::Properties, &["properties"]),
    (Field::Items, &["items"]),
    (
        Field::Unused,
        &[
            "metadata",
            "mode",
            "is_other",
            "answers",
            "annotations",
            "$schema",
            "_meta",
            "unique_items",
        ],
    ),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OptionField {
    Label,
    Value,
    Description,
    Preview,
    Recommended,
    Unused,
}

pub(super) const OPTION_FIELDS: &[(OptionField, &[&str])] = &[
    (OptionField::Label, &["label", "name", "title", "text"]),
    (OptionField::Value, &["value", "const", "id"]),
    (OptionField::Description, &["description"]),
    (OptionField::Preview, &["preview", "details", "markdown"]),
    (OptionField::Recommended, &["recommended"]),
    (OptionField::Unused, &["mode"]),
];

/// Equal but for letter case and the marks between words.
pub fn same_word(written: &str, known: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = u8> {
        word.bytes()
            .filter(|byte| !b"_- /".contains(byte))
            .map(|byte| byte.to_ascii_lowercase())
    }
    written == known || letters(written).eq(letters(known))
}

/// The key's meaning, and its rank among its synonyms.
pub(super) fn look_up<F: Copy>(table: &[(F, &[&str])], key: &str) -> Option<(F, usize)> {
    table.iter().find_map(|(field, names)| {
        Some((*field, names.iter().position(|name| same_word(key, name))?))
    })
}

pub(super) fn unknown_key_message<F>(table: &[(F, &[&'static str])], key: &str) -> String {
    let known = table.iter().flat_map(|(_, names)| names.iter().copied());
    let hint =
        crate::text::nearest(key, known).map(|near| format!("; the nearest known key is `{near}`"));
    format!("unknown key, ignored{}", hint.unwrap_or_default())
}
