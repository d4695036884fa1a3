//! The pieces that input schemas are built from. None uses `oneOf`, `anyOf` or `$ref`, which some providers reject.

use serde_json::{Value, json};

pub(super) fn string() -> Value {
    json!({"type": "string"})
}

pub(super) fn described(description: &str) -> Value {
    json!({"type": "string", "description": description})
}

pub(super) fn boolean() -> Value {
    json!({"type": "boolean"})
}

pub(super) fn one_of(words: &[&str]) -> Value {
    json!({"type": "string", "enum": words})
}

pub(super) fn array(items: Value, least: usize, most: Option<usize>) -> Value {
    let mut schema = json!({"type": "array", "items": items});
    if least > 0 {
        schema["minItems"] = least.into();
    }
    if let Some(most) = most {
        schema["maxItems"] = most.into();
    }
    schema
}

pub(super) fn object(properties: Value, required: &[&str]) -> Value {
    let mut schema = json!({"type": "object", "properties": properties});
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}
