<?xml version='1.0' encoding='UTF-8'?>
<feed xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/" xmlns:arxiv="http://arxiv.org/schemas/atom" xmlns="http://www.w3.org/2005/Atom">
  <id>https://arxiv.org/api/example</id>
  <title>arXiv Query: id_list=astro-ph/0699001,2401.99999</title>
  <opensearch:totalResults>1</opensearch:totalResults>
  <entry>
    <id>http://arxiv.org/abs/astro-ph/0699001v2</id>
    <title>Tides on moons with
  $M &lt; 10^{22}$ kg</title>
    <updated>2007-02-01T10:00:00Z</updated>
    <link href="https://arxiv.org/abs/astro-ph/0699001v2" rel="alternate" type="text/html"/>
    <summary>  Some 4--16% of moons are {\it locked}.
</summary>
    <category term="astro-ph" scheme="http://arxiv.org/schemas/atom"/>
    <published>2006-09-04T10:00:00Z</published>
    <arxiv:comment>9 pages</arxiv:comment>
    <arxiv:primary_category term="astro-ph"/>
    <author>
      <name>Ada Okafor</name>
      <arxiv:affiliation>Example University</arxiv:affiliation>
    </author>
    <author>
      <name>Lo\"ic van der Roe</name>
    </author>
  </entry>
</feed>
