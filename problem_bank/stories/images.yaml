digits: {intro: A network reads handwritten digits., image: a scanned digit}
scans: {intro: A network looks for fractures in X-rays., image: an X-ray}
fields: {intro: A network recognises crops in satellite pictures., image: a satellite picture}
welds: {intro: A network inspects photographs of welds., image: a photograph of a weld}
