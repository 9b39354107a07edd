def indexos(ln, x):
    def entre(i, j):
        if j - i <= 1:
            return [i] if ln[i:j] == [x] else []
        mig = (i + j) // 2
        return entre(i, mig) + entre(mig, j)
    return entre(0, len(ln))

if __name__ == '__main__':
    import doctest
    doctest.testfile('test4.txt')
