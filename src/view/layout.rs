//! Shares the rows out. When they run short, looks go first and the focused option last.

/// More rows than any screen has.
pub(super) const ENDLESS: usize = 1 << 20;

/// Rows for each part of a page, top to bottom: what it could use, or what it gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Rows {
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

impl Rows {
    pub fn total(&self) -> usize {
        let head = self.banner + self.title + self.tabs + self.rule + self.prompt + self.gap;
        head + self.note + self.list + self.preview + self.foot_gap + self.footer
    }

    /// `notice` is the rows of a message that must be seen, and that takes the footer's place.
    pub fn within(&self, height: usize, notice: usize) -> Self {
        let (mut got, mut left) = (Self::default(), height);
        let mut give = |part: fn(&mut Self) -> &mut usize, up_to: usize| {
            let wanted = (*part(&mut { *self })).min(up_to);
            let extra = wanted.saturating_sub(*part(&mut got)).min(left);
            *part(&mut got) += extra;
            left -= extra;
            left
        };
        give(|rows| &mut rows.list, 1);
        give(|rows| &mut rows.footer, notice.min(height.div_ceil(2)));
        give(|rows| &mut rows.prompt, 1);
        give(|rows| &mut rows.list, 2);
        give(|rows| &mut rows.footer, 1);
        give(|rows| &mut rows.tabs, 1);
        give(|rows| &mut rows.prompt, 2);
        give(|rows| &mut rows.list, 4);
        give(|rows| &mut rows.banner, 2);
        let left_over = give(|rows| &mut rows.prompt, height / 4);
        // A preview of a heading and one line is only in the way.
        give(|rows| &mut rows.preview, if left_over >= 3 { 3 } else { 0 });
        give(|rows| &mut rows.note, 1);
        let roomy = usize::from(height >= 14);
        give(
            |rows| &mut rows.gap,
            roomy.max(usize::from(height >= 10 && self.prompt > height / 4)),
        );
        give(|rows| &mut rows.title, roomy);
        give(|rows| &mut rows.rule, roomy);
        give(|rows| &mut rows.foot_gap, usize::from(height >= 18));
        give(
            |rows| &mut rows.preview,
            if height >= 14 { height / 4 } else { 0 },
        );
        let left_over = give(|rows| &mut rows.prompt, height / 3);
        give(
            |rows| &mut rows.list,
            4 + if self.preview > 0 {
                left_over.div_ceil(2)
            } else {
                left_over
            },
        );
        let left_over = give(
            |rows| &mut rows.preview,
            if left_over > 0 || height >= 12 {
                ENDLESS
            } else {
                0
            },
        );
        give(
            |rows| &mut rows.list,
            if left_over > 0 { ENDLESS } else { 0 },
        );
        give(|rows| &mut rows.prompt, ENDLESS);
        give(|rows| &mut rows.title, 1);
        give(|rows| &mut rows.gap, 1);
        give(|rows| &mut rows.rule, 1);
        give(|rows| &mut rows.foot_gap, 1);
        if got.preview < self.preview.min(2) {
            got.preview = 0;
        }
        got.foot_gap += height - got.total();
        got
    }
}
