/** The link to the table where a guest last sat. */

import { find } from "../dom.js";
import { prefs } from "../prefs.js";

Object.assign(find("#your-table"), { href: prefs.table, hidden: !prefs.table });
