// Never committed.
CREATE (:Graphwsd {key: 'lock:' + $name})
