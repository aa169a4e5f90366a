// All the tests of the site, in one browser. They need `./run web web site-fixtures`.
import './page_jobs.ts';
import './page_failures.ts';
import './element.ts';
