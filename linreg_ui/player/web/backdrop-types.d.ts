// What stands still under a chart. backdrop.py is the other side of this contract.

type Dots = { x: Series; y: Series; radius: number; opacity: number };
type Contours = { x: Series[]; y: Series[]; labels: string[]; centre: Series; half: Series };
type Arrows = { x: Series; y: Series; dx: Series; dy: Series };
type Ruler = { title: string; ticks: number[]; labels: string[] };

interface BackdropSpec {
  dots: Dots | null;
  contours: Contours | null;
  arrows: Arrows | null;
  rulers: Ruler[];
  key: number;
}

/** Where something is painted. */
type Sheet = Pick<Stage, "context" | "projection" | "look">;
