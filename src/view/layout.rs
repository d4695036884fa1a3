//! Shares the rows out. When they run short, looks go first and the focused option last.

use super::memo::RowCount;

/// Rows for each part of a page, top to bottom: what it could use, or what it gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PageRows {
    pub banner: usize,
    pub title: usize,
    pub tabs: usize,
    pub rule: usize,
    pub prompt: usize,
    pub gap: usize,
    pub note: usize,
    pub list: usize,
    /// Under the list. A preview beside it counts towards `list`.
    pub preview: usize,
    pub foot_gap: usize,
    pub footer: usize,
}

#[derive(Clone, Copy)]
enum PagePart {
    Banner,
    Title,
    Tabs,
    Rule,
    Prompt,
    Gap,
    Note,
    List,
    Preview,
    FootGap,
    Footer,
}

/// How many rows a part may have in all, once a claim is met. It never gets more than it could use.
#[derive(Clone, Copy)]
enum Limit {
    Rows(usize),
    /// This many, provided that so many are left.
    RowsOrNone(usize),
    QuarterOfPage,
    /// A third, or a little more if that is all that it takes.
    ThirdOfPage,
    /// The rows of a notice, up to half of the page.
    Notice,
    /// One row, if the prompt is longer than a quarter of the page.
    RowAfterLongPrompt,
    /// The list's first rows and all that is left, or half of that if a preview needs the rest.
    ShareOfRest,
    All,
}

struct RowClaim {
    part: PagePart,
    limit: Limit,
    /// On a page of fewer rows, the claim is passed over.
    least_height: usize,
    /// It is passed over where looks come last.
    is_for_looks: bool,
}

impl RowClaim {
    const fn new(part: PagePart, limit: Limit) -> Self {
        Self {
            part,
            limit,
            least_height: 0,
            is_for_looks: false,
        }
    }

    const fn look(part: PagePart, limit: Limit) -> Self {
        Self {
            is_for_looks: true,
            ..Self::new(part, limit)
        }
    }

    const fn at_height(self, least_height: usize) -> Self {
        Self {
            least_height,
            ..self
        }
    }
}

/// Whether rules and gaps may have rows that content could use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Looks {
    Early,
    Last,
}

/// A preview that doesn't show whole needs its caption and three rows to be of use.
const USEFUL_PREVIEW: usize = 4;
const LIST_FIRST_ROWS: usize = 4;
/// From this height on, looks come before the rest of the content.
const ROOMY: usize = 14;

/// The claims on a page's rows, the most pressing first. Each is met as far as rows are left.
const CLAIMS: &[RowClaim] = &[
    // What it takes to answer at all.
    RowClaim::new(PagePart::List, Limit::Rows(1)),
    RowClaim::new(PagePart::Footer, Limit::Notice),
    RowClaim::new(PagePart::Prompt, Limit::Rows(1)),
    RowClaim::new(PagePart::List, Limit::Rows(2)),
    RowClaim::new(PagePart::Footer, Limit::Rows(1)),
    RowClaim::new(PagePart::Tabs, Limit::Rows(1)),
    // The start of everything that has content.
    RowClaim::new(PagePart::Prompt, Limit::Rows(2)),
    RowClaim::new(PagePart::List, Limit::Rows(LIST_FIRST_ROWS)),
    RowClaim::new(PagePart::Banner, Limit::Rows(2)),
    RowClaim::new(PagePart::Prompt, Limit::QuarterOfPage),
    RowClaim::new(PagePart::Preview, Limit::RowsOrNone(USEFUL_PREVIEW)),
    RowClaim::new(PagePart::Note, Limit::Rows(2)),
    // Looks, where the page can afford them. The gap also holds a long prompt's scroll position.
    RowClaim::look(PagePart::Gap, Limit::RowAfterLongPrompt).at_height(10),
    RowClaim::look(PagePart::Gap, Limit::Rows(1)).at_height(ROOMY),
    RowClaim::look(PagePart::Title, Limit::Rows(1)).at_height(ROOMY),
    RowClaim::look(PagePart::Rule, Limit::Rows(1)).at_height(ROOMY),
    RowClaim::look(PagePart::FootGap, Limit::Rows(1)).at_height(18),
    // The rest of the content.
    RowClaim::new(PagePart::Preview, Limit::QuarterOfPage).at_height(ROOMY),
    RowClaim::new(PagePart::Prompt, Limit::ThirdOfPage),
    RowClaim::new(PagePart::List, Limit::ShareOfRest),
    RowClaim::new(PagePart::Preview, Limit::All),
    RowClaim::new(PagePart::List, Limit::All),
    RowClaim::new(PagePart::Prompt, Limit::All),
    // Looks, on a low page whose content is short.
    RowClaim::new(PagePart::Title, Limit::Rows(1)),
    RowClaim::new(PagePart::Gap, Limit::Rows(1)),
    RowClaim::new(PagePart::Rule, Limit::Rows(1)),
    RowClaim::new(PagePart::FootGap, Limit::Rows(1)),
];

impl PageRows {
    pub fn total(&self) -> usize {
        let head = self.banner + self.title + self.tabs + self.rule + self.prompt + self.gap;
        head + self.note + self.list + self.preview + self.foot_gap + self.footer
    }

    fn part(&mut self, part: PagePart) -> &mut usize {
        match part {
            PagePart::Banner => &mut self.banner,
            PagePart::Title => &mut self.title,
            PagePart::Tabs => &mut self.tabs,
            PagePart::Rule => &mut self.rule,
            PagePart::Prompt => &mut self.prompt,
            PagePart::Gap => &mut self.gap,
            PagePart::Note => &mut self.note,
            PagePart::List => &mut self.list,
            PagePart::Preview => &mut self.preview,
            PagePart::FootGap => &mut self.foot_gap,
            PagePart::Footer => &mut self.footer,
        }
    }

    /// What parts with these needs get of `height` rows.
    ///
    /// `notice` is the rows of a message that must be seen, and that takes the footer's place.
    pub fn within(mut self, height: usize, notice: usize, looks: Looks) -> Self {
        let mut granted = Self::default();
        let mut left = height;
        for claim in CLAIMS {
            if left == 0 {
                break;
            }
            if height < claim.least_height || (claim.is_for_looks && looks == Looks::Last) {
                continue;
            }
            let limit = match claim.limit {
                Limit::Rows(rows) => rows,
                Limit::RowsOrNone(rows) if left >= rows => rows,
                Limit::RowsOrNone(_) => 0,
                Limit::QuarterOfPage => height / 4,
                Limit::ThirdOfPage if *self.part(claim.part) <= height * 2 / 5 => height,
                Limit::ThirdOfPage => height / 3,
                Limit::Notice => notice.min(height.div_ceil(2)),
                Limit::RowAfterLongPrompt => usize::from(self.prompt > height / 4),
                Limit::ShareOfRest if self.preview > 0 => LIST_FIRST_ROWS + left.div_ceil(2),
                Limit::ShareOfRest => LIST_FIRST_ROWS + left,
                Limit::All => height,
            };
            let wanted = limit.min(*self.part(claim.part));
            let rows = granted.part(claim.part);
            let extra = wanted.saturating_sub(*rows).min(left);
            *rows += extra;
            left -= extra;
        }
        if granted.preview > 0 && granted.preview < self.preview.min(USEFUL_PREVIEW) {
            self.preview = 0;
            return self.within(height, notice, looks);
        }
        granted.foot_gap += height - granted.total();
        granted
    }
}

impl RowCount for PageRows {}
