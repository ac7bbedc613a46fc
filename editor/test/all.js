// One process, so that all the tests share one browser.
import './files.test.js';
import './forms.test.js';
import './view.test.js';
