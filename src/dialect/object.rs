//! Small files such as settings, read as forgivingly as a form.

use serde_json::{Map, Value};

use super::lexer::{LexResult, Lexer, Token};

/// An empty input is an empty object.
pub fn read_object(mut bytes: &[u8]) -> Result<Map<String, Value>, String> {
    let mut lexer = Lexer::new(&mut bytes).map_err(|issue| issue.message)?;
    match read(&mut lexer).map_err(|issue| issue.message)? {
        Value::Object(map) => Ok(map),
        _ => Err("wanted a JSON object".to_owned()),
    }
}

pub fn has_comments(mut bytes: &[u8]) -> bool {
    let Ok(mut lexer) = Lexer::new(&mut bytes) else {
        return false;
    };
    read(&mut lexer).is_ok() && lexer.saw_comment
}

fn read(lexer: &mut Lexer<'_>) -> LexResult<Value> {
    if !lexer.skip_fence()? {
        return Ok(Map::new().into());
    }
    let token = lexer.value()?;
    let value = read_value(lexer, token)?;
    lexer.finish()?;
    Ok(value)
}

fn read_value(lexer: &mut Lexer<'_>, token: Token) -> LexResult<Value> {
    Ok(match token {
        Token::Object => {
            let mut map = Map::new();
            while lexer.key()? {
                let key = std::mem::take(&mut lexer.text);
                let token = lexer.value()?;
                map.insert(key, read_value(lexer, token)?);
            }
            map.into()
        }
        Token::List => {
            let mut list = Vec::new();
            while let Some(item) = lexer.item()? {
                list.push(read_value(lexer, item)?);
            }
            list.into()
        }
        Token::String => std::mem::take(&mut lexer.text).into(),
        Token::Number | Token::Bool => {
            // The lexer takes more numbers than JSON does, such as `007`. Those stay text.
            serde_json::from_str(&lexer.text).unwrap_or_else(|_| lexer.text.clone().into())
        }
        Token::Null => Value::Null,
    })
}
