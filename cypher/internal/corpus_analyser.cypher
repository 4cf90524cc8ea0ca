MATCH (c:Graphwsd {key: $name + '/'})
RETURN c.analyser AS analyser
