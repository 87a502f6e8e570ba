// The build joins these modules into the page's script. Without it every page shows, and rules still open.
// A user's templates may leave out any element, so each part does nothing when its own are missing.
import { setUpCharts } from "./charts.js";
import { setUpCopyButtons } from "./copy.js";
import { setUpDecisionControls } from "./decision-controls.js";
import { setUpDecisionList } from "./decision-list.js";
import { setUpFilters } from "./filters.js";
import { setUpNavigation } from "./navigation.js";
import { setUpTheme } from "./theme.js";

setUpTheme();
setUpCharts();
setUpCopyButtons();
setUpDecisionControls();
setUpDecisionList();
setUpFilters();
setUpNavigation();
