//! The size of a figure on paper. A zoom is a percentage of the figure's own units.

use crate::scene::figure::Figure;

/// What both A4 and Letter have room for, in CSS pixels.
const PAGE_WIDTH: i32 = 660;
const PAGE_HEIGHT: i32 = 700;
/// This leaves room for a few lines of text.
const MAX_FIGURE_HEIGHT: i32 = 640;
/// However much else wants the page, a figure may have this much of it.
const MIN_FIGURE_HEIGHT: i32 = 300;

impl Figure {
    /// Figures with equal units and zooms are to one scale.
    pub fn zoomed(self, zoom: i32) -> Self {
        let rounded = (self.bounds.width * zoom + 50) / 100;
        Self { width: rounded.max(1), ..self }
    }

    /// The largest zoom, up to `max`, at which it fits on a page with `reserved` more pixels of
    /// height.
    pub fn paper_zoom(&self, max: i32, reserved: i32) -> i32 {
        let room = (PAGE_HEIGHT - reserved).clamp(MIN_FIGURE_HEIGHT, MAX_FIGURE_HEIGHT);
        let across = self.zoom_to_width(PAGE_WIDTH);
        let down = 100 * room / self.bounds.height;
        max.min(across).min(down).max(1)
    }

    /// The largest zoom at which it is no more than `width` CSS pixels wide.
    pub fn zoom_to_width(&self, width: i32) -> i32 {
        100 * width / self.bounds.width
    }

    pub fn for_paper(self, max_zoom: i32) -> Self {
        let zoom = self.paper_zoom(max_zoom, 0);
        self.zoomed(zoom)
    }

    /// Its width and height in CSS pixels.
    pub fn size(&self) -> (i32, i32) {
        (self.width, self.height())
    }
}
