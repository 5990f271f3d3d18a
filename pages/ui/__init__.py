"""What the pages share: settings and links, data sets, controls, charts and text."""
