//! Follow-up questions, which are asked only after certain answers.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::Form;

/// Met when one of these options of an earlier question is chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    /// The earlier question's position in the form.
    pub question: usize,
    pub options: Vec<usize>,
}

/// A question's `when` as a form writes it: the values of options, by their question's id.
pub type WrittenConditions<'a> = BTreeMap<Cow<'a, str>, Vec<Cow<'a, str>>>;

impl Form {
    pub fn has_follow_ups(&self) -> bool {
        let mut questions = self.questions.iter();
        questions.any(|question| !question.when.is_empty())
    }

    /// The positions of the questions that apply, ascending. `is_chosen` takes a question's position and an option's index.
    ///
    /// What is chosen in a question that doesn't apply is only a draft, and meets no condition.
    pub fn applying(&self, is_chosen: impl Fn(usize, usize) -> bool) -> Vec<usize> {
        let mut applying = Vec::with_capacity(self.questions.len());
        for (position, question) in self.questions.iter().enumerate() {
            let is_met = |condition: &Condition| {
                let mut options = condition.options.iter();
                applying.binary_search(&condition.question).is_ok()
                    && options.any(|option| is_chosen(condition.question, *option))
            };
            if question.when.iter().all(is_met) {
                applying.push(position);
            }
        }
        applying
    }

    pub fn written_conditions(&self, conditions: &[Condition]) -> WrittenConditions<'_> {
        let mut written = WrittenConditions::new();
        for condition in conditions {
            let earlier = &self.questions[condition.question];
            let options = condition.options.iter();
            let values = options.map(|index| earlier.options.get(*index).value());
            written.insert(Cow::from(&earlier.id), values.collect());
        }
        written
    }
}
