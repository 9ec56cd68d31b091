<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by topictree. -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url>
    <loc>https://example.org/</loc>
  </url>
  <url>
    <loc>https://example.org/accounts/</loc>
  </url>
  <url>
    <loc>https://example.org/beans/</loc>
  </url>
  <url>
    <loc>https://example.org/canes/</loc>
  </url>
  <url>
    <loc>https://example.org/crops/</loc>
  </url>
  <url>
    <loc>https://example.org/dibber/</loc>
  </url>
  <url>
    <loc>https://example.org/hoe/</loc>
  </url>
  <url>
    <loc>https://example.org/kale/</loc>
  </url>
  <url>
    <loc>https://example.org/leeks/</loc>
  </url>
  <url>
    <loc>https://example.org/rules/</loc>
  </url>
  <url>
    <loc>https://example.org/tools/</loc>
  </url>
</urlset>
