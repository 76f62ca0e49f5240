/** The link to the table where a guest last sat. */

import { find } from "../shared/dom.js";
import { prefs } from "../shared/preferences.js";

Object.assign(find("#your-table"), { href: prefs.table, hidden: !prefs.table });
