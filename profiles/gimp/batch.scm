; Follows gimp-2.scm or gimp-3.scm, which define mitsuite-load, mitsuite-apply and mitsuite-save.

(define (mitsuite-report images milliseconds)
  (gimp-message (string-append "MITSUITE-DONE " (number->string images) " " (number->string milliseconds))))

; The sum of the pauses so far, where sides take turns on the host.
(define (mitsuite-paused-microseconds)
  (let ((file (getenv "MITSUITE_PAUSE_FILE")))
    (if (string? file) (call-with-input-file file read) 0)))

; A clock that leaves the pauses out. It is read again if one fell in between.
(define (mitsuite-milliseconds)
  (let* ((paused (mitsuite-paused-microseconds))
         (now (gettimeofday)))
    (if (= paused (mitsuite-paused-microseconds))
        (+ (* 1000 (car now)) (quotient (- (cadr now) paused) 1000))
        (mitsuite-milliseconds))))

(define (mitsuite-batch operation images)
  (let ((start (mitsuite-milliseconds)))
    (let loop ((i 0))
      (if (< i images)
          (let ((image (mitsuite-load "input.ppm")))
            (gimp-image-undo-disable image)
            (mitsuite-apply operation image)
            (mitsuite-save image (string-append "output-" (number->string i) ".ppm"))
            (gimp-image-delete image)
            (loop (+ i 1)))))
    (mitsuite-report images (- (mitsuite-milliseconds) start))))
